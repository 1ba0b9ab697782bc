import type { Tone } from "./hook";
import type { Problem } from "./problem";

export const MAX_SESSIONS = 50;
export const MAX_SESSION_SEARCH = 200;
export const MAX_LOG_LINES = 200;

/** One line of the page. Its texts mark code with backticks. */
export interface Fact {
  label: string;
  value: string;
  tone?: Tone;
  note?: string;
  /** The page that says more. */
  more?: { href: string; label: string };
}

/** Rows that may come from a lesser source than the gateway. `gap` then says what is unknown, and why. */
export interface Listing<Row> {
  rows: Row[];
  gap: string | null;
}

export interface ConfigStanding {
  tone: Tone;
  label: string;
  note?: string;
  /** The hooks that make the gateway refuse every reload. */
  blockers: { id: string; name: string; reason: string | null }[];
}

export interface AgentRow {
  id: string;
  workspace: string | null;
  toolProfile: string | null;
  /** Whether the gateway loads the hooks in its workspace. Null where that cannot be told. */
  hooksLoad: boolean | null;
  /** How many hooks its workspace holds. Null without files. */
  hookCount: number | null;
}

/** When one reset event fires. No `cases` means never. */
export interface ResetEvent {
  event: string;
  cases: string[];
  note?: string;
}

export interface SessionRules {
  dmScope: Fact;
  resets: ResetEvent[];
}

export interface GatewayOverview {
  problems: Problem[];
  release: Fact;
  /** When its process began. Null unless it is connected. */
  startedAt: number | null;
  hooksLoadedAt: number | null;
  /** Mode, bind and auth. */
  access: Fact[];
  config: ConfigStanding;
  paths: { label: string; path: string; why: string }[];
  agents: Listing<AgentRow>;
  /** Null where the config cannot be read. */
  sessionRules: SessionRules | null;
  /** OpenClaw's own pages, with no credentials. Null where they are off, or not being served. */
  controlUi: string | null;
}

export interface ChannelRow {
  id: string;
  label: string;
  /** Null for the default account. */
  account: string | null;
  tone: Tone;
  state: string;
  error: string | null;
  lastInboundAt: number | null;
}

export interface SessionRow {
  key: string;
  title: string;
  updatedAt: number | null;
}

export interface SessionListing extends Listing<SessionRow> {
  hasMore: boolean;
}

export interface LogLine {
  time: number;
  level: "info" | "warning" | "error";
  subsystem: string;
  text: string;
}

/** Through the gateway's own RPC, or with `openclaw gateway restart`. */
export const RESTART_WAYS = ["rpc", "command"] as const;
export type RestartWay = (typeof RESTART_WAYS)[number];

export const RESTART_STEPS = ["shutdown", "waiting", "start-up", "back"] as const;
export type RestartStep = (typeof RESTART_STEPS)[number];

export interface RestartProgress {
  way: RestartWay;
  askedAt: number;
  step: RestartStep;
  /** The gateway finishes its work in progress first. */
  isDeferred: boolean;
  backAt: number | null;
  /** Why it failed, or that it is overdue. A gateway that does come back clears this. */
  trouble: string | null;
}

export interface RestartState {
  offer: { way: RestartWay } | { unavailable: string };
  /** The last restart that this console asked for. */
  progress: RestartProgress | null;
}

export function isRestarting(progress: RestartProgress | null | undefined): boolean {
  return progress?.trouble === null && progress.step !== "back";
}
