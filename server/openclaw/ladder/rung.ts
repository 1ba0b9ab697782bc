import type { Basis, Step, StepId, Verdict } from "@/lib/hook";
import type { Place } from "@/lib/problem";
import type { LastRun } from "@/server/timeline/queries";
import type { GatewayView } from "../gateway/types";
import type { Install } from "../install";
import type { SurveyedHook } from "../survey";
import type { Held } from "./held";

/** What is known beyond the files. */
export interface Evidence {
  /** Null unless this install's gateway has answered. */
  gateway: GatewayView | null;
  held: Held | null;
  /** Null where the history was not read. */
  lastRuns: ReadonlyMap<string, LastRun> | null;
  /** A change has been saved, and the gateway has not yet taken it or refused it. */
  awaitingGateway: boolean;
}

/** A step's answer. `reason` is for the card, where it should say less than the evidence. */
export type Rung = Omit<Step, "id"> & { verdict?: Verdict; reason?: string };

export type Climb = (hook: SurveyedHook, install: Install, evidence: Evidence) => Rung;

export function passed(basis: Basis, evidence: string, place?: Place): Rung {
  return { state: "passed", basis, evidence, place };
}

/** The worst problem of a step, as that step's evidence. */
export function cause(
  { problems }: SurveyedHook,
  step: StepId,
  fallback = "",
): Pick<Rung, "evidence" | "place"> {
  const problem = problems.find((it) => it.step === step);
  return { evidence: problem?.summary ?? fallback, place: problem?.place };
}
