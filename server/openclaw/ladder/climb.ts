import { STEP_LABELS, type Hook, type Step, type StepId, type Verdict } from "@/lib/hook";
import { worstFirst, type Problem } from "@/lib/problem";
import { runProblems } from "../checks/runs";
import type { Install } from "../install";
import type { Rules } from "../releases/rules";
import type { SurveyedHook } from "../survey";
import { enabled, found, requirements, selected } from "./configured";
import { holdingOf } from "./observed";
import { runFacts } from "./run-facts";
import type { Climb, Evidence, Rung } from "./rung";
import { fired, loaded } from "./running";
import { needsLoad } from "./stale";

const CLIMBS: Record<StepId, Climb> = { found, requirements, enabled, selected, loaded, fired };
const NOT_REACHED: Rung = { state: "open", basis: "unknown", evidence: "Not reached" };
const HEALTHY: Verdict[] = ["running", "loaded", "will-load"];

type Judgement = Pick<Hook, "ladder" | "verdict" | "reason" | "problems">;

/** The six steps, the verdict of the first that does not pass, and the problems of files and runs alike. */
export function climb(surveyed: SurveyedHook, install: Install, evidence: Evidence): Judgement {
  const facts = runFacts(surveyed, install, evidence);
  const hook = { ...surveyed, problems: [...surveyed.problems, ...(facts ? runProblems(facts) : [])] };
  const judged = ascend(hook.problems, (id) => CLIMBS[id](hook, install, evidence));
  return withLeftover(judged, hook, evidence, install.rules);
}

/** Asks for each step in turn, until one stops the hook. */
export function ascend(known: Problem[], rungOf: (id: StepId) => Rung): Judgement {
  const ladder: Step[] = [];
  const lags: Problem[] = [];
  let verdict: Verdict = "unknown";
  let reason = "";
  let news = "";
  for (const id of Object.keys(STEP_LABELS) as StepId[]) {
    const isStopped = ladder.some(({ state }) => state === "failed" || state === "off");
    const { verdict: settled, reason: brief, problem, ...step } = isStopped ? NOT_REACHED : rungOf(id);
    ladder.push({ id, ...step });
    if (problem) lags.push(problem);
    news = brief ?? step.evidence;
    if (settled) [verdict, reason] = [settled, news];
  }

  const problems = worstFirst([...lags, ...known]);
  if (!HEALTHY.includes(verdict)) return { ladder, verdict, reason, problems };
  const lastState = ladder.at(-1)?.state;
  if (lastState === "failed") return { ladder, verdict: "never-fires", reason: news, problems };
  const failure = verdict === "running" && problems.find(({ code }) => code === "failing");
  if (failure) return { ladder, verdict: "failing", reason: failure.summary, problems };
  const warning = problems.find(({ severity }) => severity !== "info");
  const hasNoNews = verdict === "will-load" && lastState === "open";
  return { ladder, verdict, reason: warning?.summary ?? (hasNoNews ? reason : news), problems };
}

/** A hook that its files or the config now stop may still be in the gateway from an earlier load. */
function withLeftover(judged: Judgement, hook: SurveyedHook, evidence: Evidence, rules: Rules): Judgement {
  const { gateway, held, recorder, awaitingGateway } = evidence;
  const load = recorder?.load;
  const isHeld = load
    ? holdingOf(hook.folder, load).is === "held"
    : held?.hooks.has(hook.folder.manifestFile);
  const isStopped = judged.ladder.slice(0, -1).some(({ state }) => state === "failed" || state === "off");
  if (!isHeld || !isStopped || awaitingGateway) return judged;

  const seen = {
    state: "warning",
    basis: "observed",
    evidence: "The gateway still holds its handler",
  } as const;
  const ladder = judged.ladder.map((step) =>
    load && step.id === "loaded" && step.state === "open" ? { id: step.id, ...seen } : step,
  );
  if (hook.on) {
    return { ...judged, ladder, reason: `${judged.reason}. The gateway still runs what it loaded before` };
  }
  if (!load && rules.reloadsHooks && gateway?.configApplied !== false) return judged;
  const reason = "Turned off, but the gateway has not applied that";
  const problem = needsLoad(
    rules,
    "still-loaded",
    reason,
    "It is turned off, but the gateway still runs it.",
  );
  return { ladder, verdict: "still-loaded", reason, problems: worstFirst([problem, ...judged.problems]) };
}
