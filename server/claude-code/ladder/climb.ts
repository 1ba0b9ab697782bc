import { STEP_LABELS, type Hook, type Step, type StepId, type Verdict } from "@/lib/hook";
import { isError, worstFirst, type Problem } from "@/lib/problem";
import type { RecentRuns } from "@/lib/runs";
import { stat } from "@/server/files";
import { checkRuns } from "../checks/runs";
import { isOn } from "../checks/switches";
import type { Install } from "../model";
import type { SurveyedHook } from "../survey";
import { STEPS, type Rung } from "./steps";

const NOT_REACHED: Rung = { state: "open", basis: "unknown", evidence: "Not reached" };

/** The verdict on a hook that an error stops at each step. */
const STOPPED: Record<StepId, Verdict> = {
  found: "wont-load",
  requirements: "cannot-run",
  enabled: "wont-load",
  selected: "wont-load",
  loaded: "wont-load",
  fired: "never-fires",
};

type Judgement = Pick<Hook, "ladder" | "verdict" | "reason" | "problems">;

/** A hook's id changes with its command, but not with its script: runs from before an edit of that are of other code. */
function runsOfThisCode({ code: { script } }: SurveyedHook, runs: RecentRuns | null): RecentRuns | null {
  // A script that could not be executed is mended by a change of mode, which leaves its `mtime` alone.
  const clock = runs?.last.error?.startsWith("Exit code 126") ? "ctimeMs" : "mtimeMs";
  const editedAt = (script && stat(script.path)?.[clock]) ?? 0;
  return runs && runs.last.time >= Math.floor(editedAt) ? runs : null;
}

function troubled(rung: Rung, problem: Problem | undefined, canFail: boolean): Rung {
  if (!problem || rung.state === "off") return rung;
  const { summary: evidence, place, code } = problem;
  const state = canFail && isError(problem) ? "failed" : "warning";
  return { state, basis: code === "failing" ? "observed" : "predicted", evidence, place };
}

/** The six steps, the verdict of the first that does not pass, and the problems of files and runs alike. */
export function climb(hook: SurveyedHook, install: Install, history: RecentRuns | null): Judgement {
  const on = isOn(hook.entry);
  const runs = runsOfThisCode(hook, history);
  const ofRuns = runs && hook.willLoad ? checkRuns(runs) : [];
  const problems = worstFirst([
    ...ofRuns.map((it) => ({ ...it, message: install.mask(it.message) })),
    ...hook.problems,
  ]);
  const faults = problems.filter(({ severity }) => severity !== "info");

  const ladder: Step[] = [];
  let stop: Step | undefined;
  for (const id of Object.keys(STEP_LABELS) as StepId[]) {
    const fault = faults.find(({ step }) => step === id);
    const rung = stop ? NOT_REACHED : troubled(STEPS[id]({ ...hook, install, runs, history }), fault, on);
    ladder.push({ id, ...rung });
    if (rung.state === "failed" || rung.state === "off") stop = { id, ...rung };
  }

  const judged = (verdict: Verdict, reason: string) => ({ ladder, verdict, reason, problems });
  if (stop) return judged(stop.state === "off" ? "off" : STOPPED[stop.id], stop.evidence);
  // A guard that says no with the wrong code has a better explanation, and a fix, than that it failed.
  const cause =
    runs?.last.error?.startsWith("Exit code 1:") && faults.find(({ code }) => code === "guard-exits-1");
  if (ofRuns[0]) return judged("failing", (cause || ofRuns[0]).summary);
  return judged(runs ? "running" : "will-load", faults[0]?.summary ?? ladder.at(-1)?.evidence ?? "");
}
