import path from "node:path";
import type { Ledger } from "@/server/timeline/ledger";
import type { Payload } from "./payload";

/** How far a transcript has been read. Stored as JSON in this shape: add optional fields only. */
export interface Bookmark {
  session: string;
  offset: number;
  /** When to stop following it, unless its session is heard from again. */
  until: number;
}

const OPEN_MS = 24 * 60 * 60 * 1000;
const ENDED_MS = 60 * 1000;

export const parseBookmark = (state: string) => JSON.parse(state) as Bookmark;

function transcriptsOf({ transcript_path: main, agent_id: agent, agent_transcript_path: own }: Payload) {
  if (!main?.endsWith(".jsonl") || !path.isAbsolute(main)) return [];
  if (!agent) return [main];
  return [main, own ?? path.join(main.slice(0, -".jsonl".length), "subagents", `agent-${agent}.jsonl`)];
}

/** Has the transcripts followed in which this event's results will land. */
export async function followTranscripts(ledger: Ledger, payload: Payload, time: number): Promise<void> {
  const event = payload.hook_event_name;
  for (const [index, file] of transcriptsOf(payload).entries()) {
    const state = await ledger.bookmark(file);
    const hasEnded = event === (index === 0 ? "SessionEnd" : "SubagentStop");
    const bookmark: Bookmark = {
      session: payload.session_id,
      offset: state === undefined ? 0 : parseBookmark(state).offset,
      until: time + (hasEnded ? ENDED_MS : OPEN_MS),
    };
    await ledger.setBookmark(file, JSON.stringify(bookmark));
  }
}
