// What passes between the console and the process that runs a handler.
import type { Json } from "@/lib/settings";
import type { ContextChange, OutputChunk } from "@/lib/test-run";
import type { Run } from "@/lib/timeline";

/** On standard input. */
export interface Job {
  url: string;
  exportName: string;
  /** Runs in place of the file at `url`. */
  draft?: string;
  event: string;
  /** The event's timestamp, which is its row's time too. */
  time: number;
  sessionKey: string;
  context: Record<string, Json>;
  limitMs: number;
}

export interface Thrown {
  error: string;
  stack?: string;
}

export type Verdict =
  | { is: "returned"; leftWork: boolean }
  | { is: "overdue" | "left-processes" }
  | { is: "no-function"; exports: string[] }
  | { is: "exited"; code: number; stack?: string }
  | ({ is: "threw" | "uncaught" } & Thrown);

export type RawChange = Pick<ContextChange, "path" | "change"> & { before?: Json; after?: Json };

export interface Effects extends Pick<Run, "messages" | "files"> {
  changes: RawChange[];
  /** Replies that were pushed after the handler had returned. */
  lateReplies: number;
}

/** One on each line of descriptor 3. Nothing in them is masked. */
export type Report =
  | { type: "started"; version: string; stripsTypes: boolean }
  | { type: "called" }
  | { type: "settled"; durationMs: number }
  | ({ type: "output" } & OutputChunk)
  | { type: "detached"; pid: number }
  | { type: "ended"; verdict: Verdict; effects?: Effects };
