import type { ChangeStatus } from "./change";
import type { Place, Problem } from "./problem";
import type { RecentRuns } from "./runs";

export const STEP_LABELS = {
  found: "Found",
  requirements: "Requirements",
  enabled: "Enabled",
  selected: "Selected",
  loaded: "Loaded",
  fired: "Fired",
} as const;

export type StepId = keyof typeof STEP_LABELS;

/** How a step's answer is known. Only `observed` is a fact; the others are shown as what they are. */
export type Basis = "observed" | "inferred" | "predicted" | "unknown";

export interface Step {
  id: StepId;
  /** `off` is a choice and `failed` a fault. `open` has no answer: not reached, not yet, or not knowable. */
  state: "passed" | "warning" | "failed" | "off" | "open";
  basis: Basis;
  evidence: string;
  place?: Place;
}

export type Tone = "good" | "expected" | "warning" | "bad" | "off";

export const VERDICTS = {
  running: { label: "Running", tone: "good" },
  loaded: { label: "Loaded", tone: "good" },
  "will-load": { label: "Will load", tone: "expected" },
  unknown: { label: "Unknown", tone: "expected" },
  failing: { label: "Failing", tone: "warning" },
  "old-code": { label: "Running old code", tone: "warning" },
  "needs-reload": { label: "Needs a reload", tone: "warning" },
  "needs-restart": { label: "Needs a restart", tone: "warning" },
  "still-loaded": { label: "Still loaded", tone: "warning" },
  "never-fires": { label: "Never fires", tone: "bad" },
  "wont-load": { label: "Won't load", tone: "bad" },
  "cannot-run": { label: "Can't run", tone: "bad" },
  "failed-to-load": { label: "Failed to load", tone: "bad" },
  blocked: { label: "Blocked", tone: "bad" },
  skipped: { label: "Not found", tone: "bad" },
  shadowed: { label: "Shadowed", tone: "warning" },
  off: { label: "Off", tone: "off" },
} as const satisfies Record<string, { label: string; tone: Tone }>;

export type Verdict = keyof typeof VERDICTS;

export interface Hook {
  /** The name, for a listed hook. A folder that the program does not list adds a suffix. */
  id: string;
  name: string;
  description: string;
  emoji: string | null;
  /** For people: "Bundled", "Managed", "Workspace · main". */
  source: string;
  /** Its folder, or the settings file that holds it. It stays the same when the hook takes another id. */
  dir: string;
  events: { name: string; known: boolean }[];
  /** For a hook that is an entry in a settings file: its matcher as written, if it has one. */
  matcher?: string | null;
  /** For such a hook: the rule that narrows it further, if it has one. */
  condition?: string;
  /** For such a hook: its handler's type, and the command, URL, tool or prompt with secrets masked. */
  action?: {
    type: string;
    text: string;
    /** The hook's `description` is its author's own, and says more than this text. */
    isDescribed: boolean;
  };
  /** Set where a wrapper can be put round its command to observe each run: whether one is. */
  traced?: boolean;
  /** It is off, and kept in Hookscope's data until it is turned on. */
  parked?: boolean;
  verdict: Verdict;
  /** One short line under the verdict. */
  reason: string;
  /** All six steps, in order. */
  ladder: Step[];
  /** Worst first. */
  problems: Problem[];
  needsAttention: boolean;
  /** The switch: whether the config asks for this hook. */
  on: boolean;
  /** Why the switch cannot move, if it cannot. */
  locked: string | null;
  /** What can be done with its folder as a whole. */
  can: { copy: boolean; delete: boolean };
  /** What became of its last change, while that is news. */
  change: ChangeStatus | null;
  /** Null until a run has been observed. */
  runs: RecentRuns | null;
}

export interface HookReport {
  hooks: Hook[];
  /** Problems that belong to none of `hooks`. */
  problems: Problem[];
  /** Set while the config cannot be used. `hooks` is then the last good view, or empty if there was none. */
  configError: Problem | null;
  /** Whose workspace is shown; null when it is no agent's. */
  agent: string | null;
  agents: { id: string; workspace: string; hooksLoad: boolean }[];
}

/** A run of highlighted text, with its colour in each theme. */
export interface Token {
  text: string;
  light?: string;
  dark?: string;
}

export interface SourceFile {
  path: string;
  lines: Token[][];
  /** Set when `lines` is not the whole file. */
  notice: string | null;
}

export interface HookFiles {
  /**
   * The file that defines the hook. `body` is its Markdown below the frontmatter, if it has any. Where the hook
   * is only a part of the file, `span` is its first and last line, counted from 1.
   */
  document: (SourceFile & { body: string; span?: { from: number; to: number } }) | null;
  /** A stack names it by `realPath`, which differs from `path` behind a link. */
  handler: (SourceFile & { realPath: string }) | null;
  /** The real paths of the local scripts that load with the handler. */
  helpers: string[];
}

function urgency({ needsAttention, verdict, on }: Hook): number {
  if (needsAttention) return VERDICTS[verdict].tone === "bad" ? 0 : 1;
  return on ? 2 : 3;
}

export const byUrgency = (a: Hook, b: Hook) => urgency(a) - urgency(b);
