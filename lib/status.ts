import type { RecorderStatus } from "./recorder";

export type Connection =
  | { state: "connected"; version: string | null }
  | { state: "connecting" }
  /** `down`: nothing answers. `refused`: something answers but will not talk. `none`: not tried. */
  | { state: "down" | "refused" | "none"; reason: string };

export interface Status {
  /** "OpenClaw · default" */
  label: string;
  connection: Connection;
  /** Null while the config cannot be read. */
  recorder: RecorderStatus | null;
  /** The home folder, so that paths can be shown with `~`. */
  home: string;
  /** Why nothing can be changed, if that is so. */
  readOnly: string | null;
  /** Set for the demo. `asked` is false when it stands in for an install that was not found. */
  demo: { asked: boolean; lookedIn: string[] } | null;
}
