import * as z from "zod";
import { foldForSearch, searchWords } from "@/lib/event-filter";
import { describeSession } from "@/lib/event-text";
import { MAX_SESSIONS, type SessionListing, type SessionRow } from "@/lib/gateway";
import { decodeSessionKey } from "../timeline/session-key";
import { ask, epochMs, text, type Sources } from "./sources";

// A title or preview would quote what people wrote, so only a label that was set on purpose is read.
const session = z.object({ key: z.string(), label: text, updatedAt: epochMs });
const sessionsReply = z.object({ sessions: z.array(session) });

/** The gateway searches its own sessions. Without it, `seenKeys` gives those in the timeline. */
export async function listSessions(
  sources: Sources,
  search: string,
  seenKeys: () => Promise<string[]>,
): Promise<SessionListing> {
  const params = { limit: MAX_SESSIONS + 1, includeGlobal: true, search: search.trim() || undefined };
  const answer = await ask(sources, "sessions.list", params, sessionsReply);
  const found = answer.ok ? answer.value.sessions : matching(await seenKeys(), search);
  const rowOf = ({ key, label, updatedAt }: z.infer<typeof session>): SessionRow => ({
    key: sources.mask(key),
    title: sources.mask(label ?? describeSession(decodeSessionKey(key))),
    updatedAt: updatedAt ?? null,
  });
  return {
    rows: found.slice(0, MAX_SESSIONS).map(rowOf),
    hasMore: found.length > MAX_SESSIONS,
    gap: answer.ok ? null : `${answer.reason} Only sessions in the timeline are listed.`,
  };
}

function matching(keys: string[], search: string): { key: string }[] {
  const words = searchWords(search);
  // The gateway's own events carry their name in place of a session.
  return keys
    .filter((key) => !key.startsWith("gateway:"))
    .filter((key) => words.every((word) => foldForSearch(key).includes(word)))
    .map((key) => ({ key }));
}
