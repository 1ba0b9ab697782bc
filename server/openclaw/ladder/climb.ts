import { STEP_LABELS, type Hook, type Step, type StepId, type Verdict } from "@/lib/hook";
import type { Install } from "../install";
import type { SurveyedHook } from "../survey";
import { enabled, found, requirements, selected } from "./configured";
import type { Climb, Evidence, Rung } from "./rung";
import { fired, loaded } from "./running";

const CLIMBS: Record<StepId, Climb> = { found, requirements, enabled, selected, loaded, fired };
const NOT_REACHED: Rung = { state: "open", basis: "unknown", evidence: "Not reached" };
const HEALTHY: Verdict[] = ["running", "loaded", "will-load"];

/** The six steps, and the verdict of the first that does not pass. */
export function climb(
  hook: SurveyedHook,
  install: Install,
  evidence: Evidence,
): Pick<Hook, "ladder" | "verdict" | "reason"> {
  const ladder: Step[] = [];
  let verdict: Verdict = "unknown";
  let reason = "";
  for (const id of Object.keys(STEP_LABELS) as StepId[]) {
    const isStopped = ladder.some(({ state }) => state === "failed" || state === "off");
    const {
      verdict: settled,
      reason: brief,
      ...step
    } = isStopped ? NOT_REACHED : CLIMBS[id](hook, install, evidence);
    ladder.push({ id, ...step });
    if (settled) [verdict, reason] = [settled, brief ?? step.evidence];
  }

  const lastStep = ladder.at(-1);
  if (HEALTHY.includes(verdict) && lastStep) {
    if (lastStep.state === "failed") return { ladder, verdict: "never-fires", reason: lastStep.evidence };
    const warning = hook.problems.find(({ severity }) => severity !== "info");
    const hasNoNews = verdict === "will-load" && lastStep.state === "open";
    return { ladder, verdict, reason: warning?.summary ?? (hasNoNews ? reason : lastStep.evidence) };
  }
  const { gateway, held, awaitingGateway } = evidence;
  const isUnapplied = gateway?.configApplied === false && !awaitingGateway;
  const isHeld = held?.hooks.has(hook.folder.manifestFile) === true;
  if (isHeld && !hook.on && isUnapplied) {
    return { ladder, verdict: "still-loaded", reason: "Turned off, but the gateway has not applied that" };
  }
  const isOutlived = isHeld && hook.on && hook.willLoad === false && !awaitingGateway;
  return {
    ladder,
    verdict,
    reason: isOutlived ? `${reason}. The gateway still runs what it loaded before` : reason,
  };
}
