import * as z from "zod";
import type { Place } from "./problem";
import type { Json } from "./settings";

/** `expected`: the hook was due to run, but nothing observed it. */
export const outcome = z.enum(["ok", "error", "blocked", "timeout", "running", "expected"]);

export type Outcome = z.infer<typeof outcome>;

/**
 * A notice tells of the program or of its logs, and no hook listens to it. A test is Hookscope's own run.
 * A typed row is a call of plugins' typed hooks: its runs are named by plugin, and count in no hook's figures.
 */
export const rowKind = z.enum(["event", "typed", "notice", "test"]);

export type RowKind = z.infer<typeof rowKind>;

/** The rows for which the program itself called handlers. */
export const LIVE_KINDS: RowKind[] = ["event", "typed"];

export interface Run {
  /** Null where the source does not say whose run it was. */
  hook: string | null;
  outcome: Outcome;
  durationMs: number | null;
  messages: string[];
  error: string | null;
  /** After the event's time. */
  startMs?: number;
  stack?: string;
  /** The first line of the stack that is in the user's own code. */
  errorPlace?: Place;
  /** For a run that threw: when the code that ran was loaded, in epoch milliseconds. */
  loadedAt?: number;
  /** For a hook that a plugin registered in code. */
  plugin?: string;
  /** For a hook that is a process. */
  exitCode?: number;
  /** What it printed, where that is recorded. */
  stdout?: string;
  stderr?: string;
  /** How many characters it printed that are not recorded, because they may quote message text. */
  withheldOutput?: number;
  /** Why it blocked. A `blocked` run did its job, so it has no `error`. */
  reason?: string;
  /** The fields that a typed hook's handler changed, such as `params.path`. */
  changed?: string[];
  /** Those that it would have changed, had another handler's answer not been kept. */
  overruled?: string[];
  /** The bootstrap files that it added and removed, and what is wrong with any bad record that it left. */
  files?: { added: string[]; removed: string[]; malformed: string[] };
}

/** Why a context field is missing or cut. `text` is message text, which is recorded only on opt-in. */
export interface Omission {
  why: "never" | "text" | "size";
  length?: number;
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
  kind: RowKind;
  sessionKey: string | null;
  session: Session | null;
  /** Where it came from: its context's word for that, or else its session's. */
  channel: string | null;
  runs: Run[];
  /** `runs` is every handler that ran, so a hook that is not among them did not. */
  traced: boolean;
  failed: boolean;
  /** What a notice has to say. */
  detail: string | null;
  context: Record<string, Json>;
  /** By dotted path in the context. */
  omitted: Record<string, Omission>;
  /** Who saw it: "recorder", "commands.log", "gateway stream", "gateway log". */
  sources: string[];
  /** Ids of rows that proved to be this same happening and are gone. A live list must drop them. */
  replaces?: number[];
}

const anyOf = z.array(z.string().max(1000)).max(50).optional();

/** A row must meet every field that is set, and any one value of a list. An empty list is not set. */
export const timelineFilter = z.object({
  /** Words to find in the event's name, session, hooks, errors, replies, context and detail. */
  search: z.string().max(200).optional(),
  errorsOnly: z.boolean().optional(),
  kinds: z.array(rowKind).max(10).optional(),
  /** An event's name, or a family such as `command`. */
  events: anyOf,
  /** With `outcomes`, it must be one of these hooks that ended so. */
  hooks: anyOf,
  agents: anyOf,
  channels: anyOf,
  sessions: anyOf,
  outcomes: z.array(outcome).max(10).optional(),
  /** Epoch milliseconds. `from` is included and `to` is not. */
  from: z.number().int().optional(),
  to: z.number().int().optional(),
});

export const timelineQuery = timelineFilter.extend({
  /** The `nextCursor` of the page before. */
  cursor: z.string().max(64).nullish(),
  limit: z.number().int().min(1).max(500).default(200),
});

export const histogramQuery = timelineFilter.extend({
  buckets: z.number().int().min(1).max(500).default(60),
});

export type HistogramQuery = z.infer<typeof histogramQuery>;
export type TimelineFilter = z.infer<typeof timelineFilter>;
export type TimelineQuery = z.infer<typeof timelineQuery>;

/** Newest first, by time and then id. */
export interface TimelinePage {
  events: TimelineEvent[];
  nextCursor: string | null;
  /** The store's revision when the page was read. */
  revision: number;
}

/** Equal buckets over the filter's time range, or else from its oldest row until now. */
export interface Histogram {
  from: number;
  bucketMs: number;
  buckets: { count: number; failed: number }[];
}

/** The values that each filter can take, the most recently seen first. */
export type Facets = Record<"events" | "hooks" | "agents" | "channels" | "sessions", string[]>;

/** A long log that is being read into the history. */
export interface LogImport {
  path: string;
  bytes: number;
  bytesRead: number;
}

export const EXPORT_PATH = "/api/export";

export const exportFormat = z.enum(["jsonl", "csv"]);

export function exportUrl(format: z.infer<typeof exportFormat>, filter: TimelineFilter): string {
  return `${EXPORT_PATH}?${new URLSearchParams({ format, filter: JSON.stringify(filter) }).toString()}`;
}
