// The two steps that only a running gateway can settle.
import { isError, type Problem } from "@/lib/problem";
import { capitalize } from "@/lib/text";
import type { Outcome } from "@/lib/timeline";
import { clockTime, code, counted } from "@/server/wording";
import { RUN_CODES } from "../checks/runs";
import type { Rules } from "../releases/rules";
import type { SurveyedHook } from "../survey";
import { anyNewer, changedSince, type Held } from "./held";
import { holdingOf } from "./observed";
import { cause, passed, predicted, unknown, type Climb, type Evidence, type Rung } from "./rung";
import { needsLoad, needsNewProcess } from "./stale";
import { traced } from "./traced";

const ENDINGS: Partial<Record<Outcome, string>> = { error: ", and threw", running: ", and has not returned" };

/** What a recorder that traces handlers would add, as a sentence to append. */
function wouldAdd({ recorder }: Pick<Evidence, "recorder">, gain: string): string {
  if (!recorder) return `. The recorder would ${gain}`;
  return recorder.untraced === null ? "" : `. The recorder sees only events here, so it cannot ${gain}`;
}

function sinceLoad(hook: SurveyedHook, held: Held, evidence: Evidence, rules: Rules): Rung {
  const { gateway, lastRuns, awaitingGateway } = evidence;
  const { load, hooks, doubtful, addsUp } = held;
  const { manifestFile, name } = hook.folder;
  const when = `the ${load.via} at ${clockTime(load.time)}`;
  const lastLoad = `The gateway's last load was ${when}`;
  const lag = rules.reloadsHooks ? "needs-reload" : "needs-restart";
  const stale = (reason: string, problem?: Problem): Rung => ({
    state: "warning",
    basis: "inferred",
    evidence: `${reason}. ${lastLoad}`,
    verdict: lag,
    reason,
    problem: problem ?? needsLoad(rules, lag, reason, `${reason}. ${lastLoad}.`),
  });

  if (!hooks.has(manifestFile)) {
    if (awaitingGateway) return predicted(hook, "Waiting for the gateway to apply it");
    if (doubtful.has(manifestFile))
      return predicted(hook, `A program that it needs has changed since ${when}`);
    return stale(
      gateway?.configApplied === false
        ? "The gateway has not applied the config"
        : "Changed since the gateway loaded its hooks",
    );
  }
  const cached = hook.handler?.cachedFiles.find((file) =>
    anyNewer([file], held.imported.get(file) ?? Infinity),
  );
  if (cached) {
    const problem = needsNewProcess(cached, true, evidence);
    return stale(problem.summary, problem);
  }
  if (changedSince(hook, load.time)) return stale("Edited since the gateway loaded it");
  if ((lastRuns?.get(name)?.time ?? 0) >= load.time)
    return { ...passed("observed", `It has run since ${when}`), verdict: "running" };

  const inferred = (grounds: string): Rung => ({
    ...passed("inferred", grounds + wouldAdd(evidence, "see the handler itself")),
    verdict: "loaded",
  });
  if (load.via === "reload")
    return inferred(`Selected in ${when}, which succeeded; a reload loads all its hooks or none`);
  const count = `${when} logged ${counted(load.count, "handler")}`;
  if (addsUp)
    return inferred(
      `${rules.tellsAppliedConfig ? `The config is applied, and ${count}` : capitalize(count)}, as the files predict`,
    );
  return unknown(
    `The files predict ${hooks.size}, but ${count}. Restart the gateway to be sure`,
    "The gateway's count of handlers does not match",
  );
}

export const loaded: Climb = (hook, { rules }, evidence) => {
  const { recorder } = evidence;
  const fault = cause(hook, "loaded");
  if (hook.failure) {
    const said = `The gateway's log says: ${hook.failure}`;
    return {
      state: "failed",
      basis: "observed",
      ...fault,
      evidence: said,
      verdict: "failed-to-load",
      reason: fault.evidence,
    };
  }
  const load = recorder?.load;
  const isHeldAsItIs = load && holdingOf(hook.folder, load).is === "held" && !changedSince(hook, load.time);
  if (hook.handler?.imports === "no" && !isHeldAsItIs)
    return { state: "failed", basis: "predicted", ...fault, verdict: "wont-load" };
  if (load) return traced(hook, recorder, load, evidence);
  if (!evidence.gateway) return predicted(hook, "No gateway has confirmed it");
  if (hook.folder.inCode)
    return { ...passed("inferred", "The gateway lists it among its plugins' hooks"), verdict: "loaded" };
  if (!evidence.held && evidence.gateway.lastLoad && !rules.reloadsHooks)
    return predicted(hook, "The config has changed since the gateway started, and only a start loads hooks");
  if (!evidence.held) return predicted(hook, "The gateway's log does not show what it loaded");
  return sinceLoad(hook, evidence.held, evidence, rules);
};

/** It needs no files, so it serves a remote gateway's hooks too. */
export const fired = (
  hook: { folder: { name: string }; problems: Problem[] },
  _install: unknown,
  evidence: Pick<Evidence, "lastRuns" | "recorder">,
): Rung => {
  const { lastRuns } = evidence;
  if (hook.problems.some((problem) => problem.step === "fired" && isError(problem))) {
    return { state: "failed", basis: "predicted", ...cause(hook, "fired") };
  }
  const run = lastRuns?.get(hook.folder.name);
  if (!run) {
    const reason = lastRuns ? "No run has been seen" : "`hookscope events` shows its runs";
    const trouble = hook.problems.find((problem) => RUN_CODES.includes(problem.code));
    if (trouble) return { state: "warning", basis: "observed", evidence: trouble.summary };
    return {
      state: "open",
      basis: "unknown",
      evidence: reason + wouldAdd(evidence, "show every run"),
      reason,
    };
  }
  const last = `Last ran at ${clockTime(run.time)}, on ${code(run.event)}${ENDINGS[run.outcome] ?? ""}`;
  const isTroubled = run.outcome === "error" || hook.problems.some(({ code }) => RUN_CODES.includes(code));
  return { state: isTroubled ? "warning" : "passed", basis: "observed", evidence: last };
};
