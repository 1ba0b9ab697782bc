import type { Basis, Step, StepId, Verdict } from "@/lib/hook";
import type { Place, Problem } from "@/lib/problem";
import type { RecentRuns } from "@/lib/runs";
import type { RecorderState } from "@/recorder/openclaw/format";
import type { GatewayView } from "../gateway/types";
import type { Install } from "../install";
import type { RunHistory } from "../run-history";
import type { SurveyedHook } from "../survey";
import type { Held } from "./held";

export type LastRun = Pick<RecentRuns["last"], "time" | "event" | "outcome">;

/** What is known beyond the files. */
export interface Evidence {
  /** Null unless this install's gateway has answered. */
  gateway: GatewayView | null;
  held: Held | null;
  /** Null unless this install's gateway runs the recorder. */
  recorder: RecorderState | null;
  /** Null where the history was not read. */
  history: RunHistory | null;
  /** From the history, and from the traces that hooks leave in files. */
  lastRuns: ReadonlyMap<string, LastRun> | null;
  /** A change has been saved, and the gateway has not yet taken it or refused it. */
  awaitingGateway: boolean;
}

/** A step's answer. `reason` is for the card, where it should say less than the evidence. */
export type Rung = Omit<Step, "id"> & { verdict?: Verdict; reason?: string; problem?: Problem };

export type Climb = (hook: SurveyedHook, install: Install, evidence: Evidence) => Rung;

export function passed(basis: Basis, evidence: string, place?: Place): Rung {
  return { state: "passed", basis, evidence, place };
}

/** The worst problem of a step, as that step's evidence. */
export function cause(
  { problems }: Pick<SurveyedHook, "problems">,
  step: StepId,
  fallback = "",
): Pick<Rung, "evidence" | "place"> {
  const problem = problems.find((it) => it.step === step);
  return { evidence: problem?.summary ?? fallback, place: problem?.place };
}

export const unknown = (evidence: string, reason: string): Rung => ({
  state: "open",
  basis: "unknown",
  evidence,
  verdict: "unknown",
  reason,
});

export function predicted(hook: SurveyedHook, situation: string): Rung {
  if (hook.willLoad) {
    return {
      ...passed("predicted", `Nothing in its files stops it. ${situation}`),
      verdict: "will-load",
      reason: situation,
    };
  }
  const doubt = cause(
    hook,
    "loaded",
    cause(hook, "requirements", "OpenClaw may reject the config").evidence,
  ).evidence;
  return unknown(`${doubt}. ${situation}`, doubt);
}
