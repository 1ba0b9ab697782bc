import * as z from "zod";

/** `expected`: the hook was due to run, but nothing observed it. */
export type Outcome = "ok" | "error" | "blocked" | "timeout" | "running" | "expected";

export interface Run {
  /** Null where the source does not say whose run it was. */
  hook: string | null;
  outcome: Outcome;
  durationMs: number | null;
  messages: string[];
  error: string | null;
}

export interface Session {
  agent: string | null;
  channel: string | null;
  account: string | null;
  /** "main", "direct", "group", "channel", "subagent", "cron" and the like. */
  kind: string | null;
  peer: string | null;
  thread: string | null;
}

export interface TimelineEvent {
  id: number;
  /** Rises with every insert and merge, so a feed can resume from it. */
  revision: number;
  /** ISO 8601. */
  time: string;
  /** A hook event such as `command:new`, or for a notice its name, such as `config reload`. */
  event: string;
  /** A notice tells of the program or of its logs, and no hook listens to it. */
  kind: "event" | "notice";
  sessionKey: string | null;
  session: Session | null;
  runs: Run[];
  failed: boolean;
  /** What a notice has to say. */
  detail: string | null;
  context: Record<string, string>;
  /** Who saw it: "commands.log", "gateway stream", "gateway log". */
  sources: string[];
  /** Ids of rows that proved to be this same happening and are gone. A live list must drop them. */
  replaces?: number[];
}

export const timelineFilter = z.object({
  /** Text to find in the event's name, session, hooks, errors and detail. */
  search: z.string().max(200).optional(),
  errorsOnly: z.boolean().optional(),
});

export const timelineQuery = timelineFilter.extend({
  /** The `nextCursor` of the page before. */
  cursor: z.string().max(64).nullish(),
  limit: z.number().int().min(1).max(500).default(200),
});

export type TimelineFilter = z.infer<typeof timelineFilter>;
export type TimelineQuery = z.infer<typeof timelineQuery>;

/** Newest first, by time and then id. */
export interface TimelinePage {
  events: TimelineEvent[];
  nextCursor: string | null;
  /** The store's revision when the page was read. */
  revision: number;
}
