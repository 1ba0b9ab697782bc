export interface DiffLine {
  kind: "context" | "added" | "removed";
  /** In the new file, or for a removed line in the old one. */
  number: number;
  /** Secrets are masked. */
  text: string;
}

export interface FileDiff {
  file: string;
  action: "created" | "edited" | "deleted";
  hunks: DiffLine[][];
  /** For a file whose lines are shown only on request. With no hunks, they are not shown at all. */
  folded?: { bytes: number };
}

/** A planned change as people see it before it is written. */
export interface ChangePreview {
  /** Names these lines and these consequences, so that a yes given to them covers no others. */
  id: string;
  title: string;
  /** Empty when there is nothing to do. */
  diffs: FileDiff[];
  /** The hooks that start or stop as a result. */
  starts: string[];
  stops: string[];
  /** Those of them that the change is not about. */
  others: string[];
  /** By id, what to call those that no report lists yet, where an id is not a name. */
  names?: Record<string, string>;
  /**
   * `automatic`: a running gateway restarts by itself on saving. `needed`: it takes effect only after one.
   * `reload`: a reload of hooks is enough.
   */
  restart: "none" | "reload" | "needed" | "automatic";
  /** What may keep the change from having its effect. */
  warnings: string[];
  notes: string[];
}

export type SaveResult = { preview: ChangePreview } & (
  | { outcome: "saved"; change: number }
  /** `ask` wrote nothing: show the preview, and send its id back to go ahead. */
  | { outcome: "ask" | "unchanged" }
);

/** What the gateway made of a change. */
export interface ChangeStatus {
  /** `saved` waits for the gateway's word; `deferred` means that no gateway will give it for now. */
  state: "saved" | "deferred" | "applied" | "refused";
  reason: string | null;
}

/** A change in the history. */
export interface Change extends Pick<ChangePreview, "title" | "diffs" | "starts" | "stops"> {
  id: number;
  /** ISO 8601. For a change from outside, when its file was written. */
  time: string;
  source: "browser" | "cli" | "outside";
  /** The ids of the hooks that it is about. */
  hooks: string[];
  status: ChangeStatus;
  undoes: number | null;
  /** The undo that took it back, unless that was undone in its turn. */
  undoneBy: number | null;
}

/** Newest first. */
export interface ChangePage {
  changes: Change[];
  nextCursor: number | null;
}

/** Whether "undo", with no change named, may mean this one: Hookscope made it, and it still stands. */
export function isOwnAndStanding({ source, undoes, undoneBy }: Change): boolean {
  return source !== "outside" && undoes === null && undoneBy === null;
}

export const latestUndoable = (newestFirst: Change[]) => newestFirst.find(isOwnAndStanding);
