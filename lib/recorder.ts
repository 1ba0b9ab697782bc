export interface RecorderStatus {
  /**
   * `absent`: not in the config. `waiting`: installed, and no gateway has been seen to run it.
   * `blocked`: something keeps it from recording. `events-only`: it cannot trace handlers.
   */
  state: "absent" | "waiting" | "blocked" | "events-only" | "recording";
  /** One sentence on the state, with the fix if it needs one. */
  reason: string;
  /** The installed copy is not this release's. Installing again replaces it. */
  outdated: boolean;
  recordText: boolean;
  /** Events that the running gateway's recorder has lost. */
  dropped: { count: number; reason: string } | null;
  folder: string;
  spool: { file: string; bytes: number };
}
