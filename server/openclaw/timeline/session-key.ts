import type { Session } from "@/lib/timeline";

/** Ids may hold colons (Matrix's do), so the peer is always the rest of the key. */
const FORMS = [
  /^(?<kind>main|global)$/i,
  /^dashboard:incognito-hookscope-(?<kind>scratch)-.+$/,
  /^(?<kind>cron):(?<peer>[^:]+):run:.+$/i,
  /^(?<kind>subagent|cron|hook|acp|boot|dashboard|explicit|direct|dm)(?::(?<peer>.+))?$/i,
  /^(?<channel>[^:]+):(?<account>[^:]+):(?<kind>direct|dm):(?<peer>.+)$/i,
  /^(?<channel>[^:]+):(?<kind>direct|dm|group|channel):(?<peer>.+)$/i,
];

/** Anyone may name a session as they like, so what a key does not say stays null. */
export function decodeSessionKey(key: string): Session {
  const [, agent = null, rest = key] = /^agent:([^:]+):(.+)$/i.exec(key) ?? [];
  const [, base = rest, thread = null] = /^(.+):(?:thread|topic):(.+)$/i.exec(rest) ?? [];
  const parts = FORMS.find((form) => form.test(base))?.exec(base)?.groups;
  const kind = parts?.kind?.toLowerCase() ?? null;
  return {
    agent,
    channel: parts?.channel ?? null,
    account: parts?.account ?? null,
    kind: kind === "dm" ? "direct" : kind,
    peer: parts?.peer ?? null,
    thread,
  };
}
