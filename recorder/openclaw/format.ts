// What the recorder writes and answers. An installed recorder may be older or newer than the console that
// reads it, so fields may be added but never renamed or redefined.

export const PLUGIN_ID = "hookscope-recorder";

/** The recorder listens to every event of these. */
export const FAMILIES = ["command", "session", "agent", "gateway", "message"];

/** The gateway method that answers with a `RecorderState`. */
export const STATE_METHOD = "hookscope.recorder.state";

/** The gateway method that answers `{ cursor?: string }` with a `SpoolPage`. With no cursor, the oldest page. */
export const SPOOL_METHOD = "hookscope.recorder.spool";

/** Below OpenClaw's state folder. A full spool becomes `runs.jsonl.1`, and so on. */
export const SPOOL_PATH = ["hookscope", "spool", "runs.jsonl"];

/** Stands in a reply or an error for what it quoted of a message. */
export const HIDDEN_TEXT = "[message text]";

/**
 * `plugins.entries[PLUGIN_ID].config`. Its schema must allow other keys: a running gateway judges the config by
 * the manifest that it started with, and would refuse every reload once a newer recorder's key was in it.
 */
export interface RecorderConfig {
  /** Records message text and transcripts, and not only their length. */
  recordText?: boolean;
  /** Records the runs of plugins' typed hooks, which are otherwise only listed. */
  traceTyped?: boolean;
}

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export interface RecordedRun {
  /** Null where the recorder cannot be sure. A typed hook's handler has its plugin's id. */
  hook: string | null;
  /** For a hook that a plugin registered in code. */
  plugin?: string;
  /** After the event's `time`. */
  startMs: number;
  /** Only a typed hook's handler can block, or time out. */
  outcome: "ok" | "error" | "running" | "blocked" | "timeout";
  /** Absent while it runs. */
  durationMs?: number;
  error?: string;
  stack?: string;
  /** For a hook folder's handler that threw: when the gateway loaded that code. */
  loadedAt?: number;
  /** The replies that it pushed. */
  messages?: string[];
  /** For `agent:bootstrap`, by path. `malformed` says what is wrong with each bad record that it left. */
  files?: { added: string[]; removed: string[]; malformed: string[] };
  /** Why it blocked. */
  reason?: string;
  /** The fields that a typed hook's handler changed by its answer, such as `params.path`. */
  changed?: string[];
  /** Those that it would have changed, had OpenClaw not kept another handler's answer. */
  overruled?: string[];
}

/** An event as it stands. One whose handlers take long is written again, with a higher `version`. */
export interface EventRecord {
  /** `typed` is one dispatch of a typed hook, whose name is in `event`. */
  type: "event" | "typed";
  /** With `boot`, it names the event. */
  number: number;
  version: number;
  /** The event's own timestamp. */
  time: number;
  event: string;
  sessionKey?: string;
  /** As it was before the first handler. */
  context: Record<string, Json>;
  /** What `context` leaves out or cuts, by dotted path. `text` is what the opt-in would have kept. */
  omitted: Record<string, { why: "never" | "text" | "size"; length?: number }>;
  /** In the order they ran. Absent when handlers cannot be traced. */
  runs?: RecordedRun[];
}

export type NoticeRecord = { time: number } & (
  | { type: "start" | "stop" }
  /** The gateway has loaded its hooks. Ask `STATE_METHOD` for them. */
  | { type: "load"; handlers: number }
  /** Events that were lost since the last such record. */
  | { type: "dropped"; count: number; reason: string }
  | { type: "untraced"; reason: string }
);

/** One line of the spool. `boot` is the same for as long as the gateway's process lives. */
export type SpoolRecord = { format: 1; boot: string } & (EventRecord | NoticeRecord);

/** Up to about 1 MB of the spool, for a console that cannot read its files. */
export interface SpoolPage {
  /** Whole lines, as they stand in the file. */
  lines: string[];
  /** Where the next page begins. It is opaque, and outlasts rotation and restarts. */
  cursor: string;
  /** Whether the next page can be asked for at once. */
  more: boolean;
  /** The given cursor's file has been deleted or rotated away, so this is the oldest page that is left. */
  missed: boolean;
}

/** A handler that a plugin registered with `api.on`. */
export interface HeldTypedHook {
  plugin: string;
  /** Such as `before_tool_call`. */
  name: string;
  /** The highest runs first. */
  priority: number;
  /** Why its runs are not recorded, as a sentence. Null if they are. */
  untraced: string | null;
}

export interface HeldHandler {
  /** Null where the recorder cannot be sure. `candidates` then has the hooks that it may be. */
  hook: string | null;
  candidates?: string[];
  plugin?: string;
  /** Its HOOK.md. */
  manifestFile?: string;
  events: string[];
  /** When this process was first seen to hold the hook. Node imported its helpers no later than this. */
  firstHeldAt: number;
}

export interface RecorderState {
  format: 1;
  boot: string;
  /** A hash of the recorder's files. Its package.json has the same after the `+` in `version`. */
  build: string;
  processStartedAt: number;
  /** When this process first ran a recorder. Hooks may have been loaded before. */
  startedAt: number;
  recordText: boolean;
  /** Why only events are recorded, and no handlers. */
  untraced: string | null;
  /** Events lost by this process, and the latest cause. */
  dropped: { count: number; reason: string } | null;
  /** Null until the gateway has loaded its hooks, and while `untraced`. */
  load: { time: number; handlers: HeldHandler[] } | null;
  /** Whether the user has opted in to tracing typed hooks. */
  traceTyped?: boolean;
  /** Why none is traced in spite of that. */
  typedFault?: string | null;
  /** In the order of registration. Absent where the recorder cannot see them. */
  typedHooks?: HeldTypedHook[];
}
