import type { StepId } from "./hook";
import type { Intent } from "./intent";

export type Severity = "error" | "warning" | "info";

export interface Place {
  /** Absolute path. */
  file: string;
  /** Counted from 1. */
  line?: number;
}

export type GatewayAction = "reload" | "restart";

/** A button. It opens a change's review or a tab of the hook's page, or has the gateway load code afresh. */
export type Fix = { label: string } & (
  { intent: Intent } | { settings: { variable?: string } } | { tab: "runs" } | ProgramFix
);

/** A fix that the running program carries out. */
export interface ProgramFix {
  gateway: GatewayAction;
}

export const isProgramFix = (fix: Fix): fix is Extract<Fix, ProgramFix> => "gateway" in fix;

export interface FixTab {
  tab: "settings" | "runs";
  variable?: string;
}

/** Where on the hook's page a fix leads. */
export function tabOf(fix: Extract<Fix, { settings: object } | { tab: string }>): FixTab {
  return "tab" in fix ? { tab: fix.tab } : { tab: "settings", ...fix.settings };
}

/** Texts mark keys, paths and code with backticks, and use no other markup. */
export interface Problem {
  /** Stable: people script against it. */
  code: string;
  severity: Severity;
  /** The cause in a few words, short enough for a card. */
  summary: string;
  /** The cause, naming the thing at fault, and then the fix. */
  message: string;
  place?: Place;
  /** The step of the ladder that it bears on. */
  step?: StepId;
  /** While the hook is on, this makes the gateway reject every reload. */
  breaksReload?: boolean;
  fix?: Fix;
  /** For what only the user can tell from a fault: the button that says it is none. */
  dismissal?: Fix;
}

const RANK: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

export function worstFirst(problems: Problem[]): Problem[] {
  return problems.toSorted((a, b) => RANK[a.severity] - RANK[b.severity]);
}

export function isError(problem: Problem): boolean {
  return problem.severity === "error";
}
