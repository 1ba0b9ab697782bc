import type { ChangeStatus } from "@/lib/change";
import type { RecorderStatus } from "@/lib/recorder";
import type { ChangeDesk } from "@/server/changes/desk";
import type { Host } from "@/server/host";
import type { Timeline } from "@/server/timeline/timeline";
import type { CommonOptions } from "./options";

export interface ListOptions extends CommonOptions {
  verbose?: boolean;
}

export interface TestOptions extends CommonOptions {
  event?: string;
  /** A file, or `-` for standard input. */
  payload?: string;
  /** The name of a saved input. */
  input?: string;
  /** The id of a row in the history. */
  replay?: number;
  save?: string;
  /** In milliseconds. */
  timeout?: number;
}

/** What the commands that change files need. */
export interface DeskVisit {
  host: Host;
  desk: ChangeDesk;
  /** Why the program itself allows no change, if that is so. */
  readOnly: string | null;
  /** The id of the hook that a user's word names. */
  idOf: (name: string) => string;
  /**
   * Calls `write`, which says whether there is anything to confirm, and answers with the running program's
   * word on it. Absent where none would give one.
   */
  confirm?: (write: () => Promise<boolean>) => Promise<ChangeStatus | null>;
}

/** What `events` needs. It closes both the timeline and its sources. */
export interface HistoryVisit {
  timeline: Timeline;
  sources: { catchUp(): Promise<void>; follow(): void; close(): Promise<void> };
  /** An `--agent` value as the rows spell it. */
  agentOf: (given: string) => string;
  /** The ids that a `--hook` value stands for. Absent where a hook's name is its id. */
  idsOf?: (given: string) => string[];
  /** What to say while the history is empty. */
  whenEmpty: string;
}

/** A program's side of the commands that every program has. Each imports its code when it is called. */
export interface Commands {
  list: (options: ListOptions) => Promise<void>;
  info: (name: string, options: CommonOptions) => Promise<void>;
  check: (options: CommonOptions) => Promise<void>;
  test: (name: string, options: TestOptions) => Promise<void>;
  openDesk: (options: CommonOptions) => Promise<DeskVisit>;
  /** For the list of changes, which is brought up to date, and can be read even while the config cannot. */
  openChanges: (options: CommonOptions) => Promise<Pick<DeskVisit, "host" | "desk">>;
  openHistory: (options: Omit<CommonOptions, "agent">) => Promise<HistoryVisit>;
  recorderStatus: (options: CommonOptions) => Promise<{ host: Host; recorder: RecorderStatus }>;
}
