import type { Tone } from "./hook";
import { capitalize, count } from "./text";
import type { Outcome, Session, TimelineEvent } from "./timeline";
import { summarizeChanges } from "./typed-runs";

const CHANNELS = new Map([
  ["webchat", "Web chat"],
  ["whatsapp", "WhatsApp"],
  ["imessage", "iMessage"],
  ["msteams", "Teams"],
  ["googlechat", "Google Chat"],
  ["irc", "IRC"],
  ["gateway", "API"],
]);

const KINDS = new Map([
  ["direct", "DM"],
  ["dm", "DM"],
  ["main", "main session"],
  ["scratch", "scratch session"],
]);

export function channelName(channel: string): string {
  return CHANNELS.get(channel) ?? capitalize(channel);
}

/** "Telegram DM 1042" */
export function describeSession({ channel, kind, peer, thread }: Session): string {
  const parts = [
    channel && channelName(channel),
    kind && (KINDS.get(kind) ?? kind),
    peer,
    thread && `· thread ${thread}`,
  ];
  return capitalize(parts.filter(Boolean).join(" "));
}

export const OUTCOMES = {
  ok: { label: "ran", tone: "good" },
  error: { label: "threw", tone: "bad" },
  timeout: { label: "timed out", tone: "bad" },
  blocked: { label: "blocked", tone: "warning" },
  running: { label: "still running", tone: "expected" },
  expected: { label: "expected", tone: "expected" },
} as const satisfies Record<Outcome, { label: string; tone: Tone }>;

export const OUTCOME_WORDS = Object.fromEntries(
  Object.entries(OUTCOMES).map(([outcome, { label }]) => [outcome, label]),
) as Record<Outcome, string>;

const OBSERVED_WORST_FIRST = ["error", "timeout", "blocked", "running", "ok"] as const;

/** The worst thing that was seen to happen, and apart from it the number of runs that nothing saw. */
export function summarizeRuns(
  { runs, failed }: TimelineEvent,
  words = OUTCOME_WORDS,
  nameOf = (id: string) => id,
): {
  observed: { text: string; outcome: Outcome } | null;
  expected: number;
} {
  const expected = runs.filter((run) => run.outcome === "expected").length;
  for (const outcome of OBSERVED_WORST_FIRST) {
    const matching = runs.filter((run) => run.outcome === outcome);
    if (matching.length === 0) continue;
    const change = outcome === "ok" && summarizeChanges(matching);
    if (change) return { observed: { text: change, outcome }, expected };
    const id = outcome !== "ok" && matching.length === 1 ? matching[0]?.hook : null;
    const seen = runs.length - expected;
    const share = matching.length < seen ? `${matching.length} of ${seen}` : count(seen, "hook");
    return { observed: { text: `${id ? nameOf(id) : share} ${words[outcome]}`, outcome }, expected };
  }
  return { observed: failed ? { text: "failed", outcome: "error" } : null, expected };
}

/** "0.04 ms", "4.2 ms", "168 ms", "1.25 s", "2 min 5 s", "3 h 20 min" */
export function formatDuration(ms: number): string {
  if (ms < 0.01) return ms > 0 ? "<0.01 ms" : "0 ms";
  if (ms < 10) return `${Number(ms.toFixed(ms < 1 ? 2 : 1))} ms`;
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${Number((ms / 1000).toFixed(ms < 10_000 ? 2 : 1))} s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const both = (large: string, small: number, unit: string) => (small ? `${large} ${small} ${unit}` : large);
  return minutes < 60
    ? both(`${minutes} min`, seconds % 60, "s")
    : both(`${Math.floor(minutes / 60)} h`, minutes % 60, "min");
}
