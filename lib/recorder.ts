import type { Tone } from "./hook";
import type { Intent } from "./intent";

export interface RecorderStatus {
  /**
   * `absent`: not in the config. `waiting`: installed, and no gateway has been seen to run it.
   * `blocked`: something keeps it from recording. `events-only`: it cannot trace handlers.
   * `partial`: part of it has been taken out of the config.
   */
  state: "absent" | "waiting" | "blocked" | "events-only" | "partial" | "recording";
  /** One sentence on the state, with the fix if it needs one. */
  reason: string;
  /** The change that would install, update or unblock it. */
  fix?: { label: string; intent: Intent };
  /** The installed copy is not this release's. Installing again replaces it. */
  outdated: boolean;
  recordText: boolean;
  /** Whether plugins' typed hooks are to be traced. Absent for a program that has none. */
  traceTyped?: boolean;
  /** Events that the running gateway's recorder has lost. */
  dropped: { count: number; reason: string } | null;
  folder: string;
  spool: { file: string; bytes: number };
}

export const RECORDER_STATES: Record<RecorderStatus["state"], { label: string; tone: Tone }> = {
  absent: { label: "Not installed", tone: "off" },
  waiting: { label: "Installed", tone: "expected" },
  blocked: { label: "Blocked", tone: "bad" },
  "events-only": { label: "Events only", tone: "warning" },
  partial: { label: "Partly removed", tone: "warning" },
  recording: { label: "Recording", tone: "good" },
};
