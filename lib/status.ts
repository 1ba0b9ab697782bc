import type { RecorderStatus } from "./recorder";

export type Connection =
  | { state: "connected"; version: string | null }
  | { state: "connecting" }
  /** `down`: nothing answers. `refused`: something answers but will not talk. `none`: not tried. */
  | { state: "down" | "refused" | "none"; reason: string; awaitsApproval?: true; cause?: "protocol" };

export const PROGRAMS = ["openclaw", "claude-code"] as const;
export type ProgramId = (typeof PROGRAMS)[number];

/** Which words, panels and pages serve a target. */
export type UiId = ProgramId | "openclaw-remote";

/** One entry of the target switcher. */
export interface TargetSummary {
  /** What `?target=` takes: `openclaw`, `claude-code` or `claude-code:/abs/project`. */
  key: string;
  program: ProgramId;
  /** "Claude Code" */
  label: string;
  /** The profile, or the project's folder. */
  detail: string;
  /** How many hooks and files need attention. Null while that is being counted. */
  attention: number | null;
  /** Set for a remote gateway that is out of reach, whose hooks therefore cannot be counted. */
  outage?: string;
}

/** Something that is wrong with Hookscope's own data. Every page tells of it. */
export interface Trouble {
  title: string;
  message: string;
}

export interface Status {
  /** Of its `TargetSummary`. */
  key: string;
  program: ProgramId;
  /** Set where it is not the program's usual one. */
  ui?: UiId;
  /** "OpenClaw · default" */
  label: string;
  connection: Connection;
  /** Null while the config cannot be read. */
  recorder: RecorderStatus | null;
  /** The home folder, so that paths can be shown with `~`. */
  home: string;
  /** Why nothing can be changed, if that is so. */
  readOnly: string | null;
  /** Set for the demo. `asked` is false when it stands in for the `sought` programs, of which none was found. */
  demo: { asked: boolean; sought: string[]; lookedIn: string[] } | null;
}

export const uiOf = ({ ui, program }: Status): UiId => ui ?? program;

/** A target on this machine is still read from its files, so only a remote one has an outage. */
export function outageOf({ ui, connection }: Status): string | undefined {
  if (ui !== "openclaw-remote" || !("reason" in connection)) return undefined;
  if (connection.awaitsApproval) return "Needs approval";
  return { down: "Unreachable", refused: "Refused", none: "Not connected" }[connection.state];
}
