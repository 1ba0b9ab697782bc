// The two steps that only a running gateway can settle.
import path from "node:path";
import { isError } from "@/lib/problem";
import { clockTime, code, counted } from "@/server/wording";
import type { SurveyedHook } from "../survey";
import { anyNewer, changedSince, type Held } from "./held";
import { cause, passed, type Climb, type Evidence, type Rung } from "./rung";

const unknown = (evidence: string, reason: string): Rung => ({
  state: "open",
  basis: "unknown",
  evidence,
  verdict: "unknown",
  reason,
});

function predicted(hook: SurveyedHook, situation: string): Rung {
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

function sinceLoad(hook: SurveyedHook, held: Held, { gateway, lastRuns, awaitingGateway }: Evidence): Rung {
  const { load, hooks, doubtful, addsUp } = held;
  const { manifestFile, name } = hook.folder;
  const when = `the ${load.via} at ${clockTime(load.time)}`;
  const stale = (reason: string): Rung => ({
    state: "warning",
    basis: "inferred",
    evidence: `${reason}. Its last load was ${when}; restart it to load this code`,
    verdict: "needs-reload",
    reason,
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
  if (cached)
    return stale(
      `${code(path.basename(cached))} was edited, and Node keeps its old code until the process ends`,
    );
  if (changedSince(hook, load.time)) return stale("Edited since the gateway loaded it");
  if ((lastRuns?.get(name)?.time ?? 0) >= load.time)
    return { ...passed("observed", `It has run since ${when}`), verdict: "running" };

  const inferred = (evidence: string): Rung => ({ ...passed("inferred", evidence), verdict: "loaded" });
  if (load.via === "reload")
    return inferred(`Selected in ${when}, which succeeded; a reload loads all its hooks or none`);
  const count = `${when} logged ${counted(load.count, "handler")}`;
  if (addsUp) return inferred(`The config is applied, and ${count}, as the files predict`);
  return unknown(
    `The files predict ${hooks.size}, but ${count}. Restart the gateway to be sure`,
    "The gateway's count of handlers does not match",
  );
}

export const loaded: Climb = (hook, _install, evidence) => {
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
  if (hook.handler?.imports === "no")
    return { state: "failed", basis: "predicted", ...fault, verdict: "wont-load" };
  if (!evidence.gateway) return predicted(hook, "No gateway has confirmed it");
  if (hook.folder.inCode)
    return { ...passed("inferred", "The gateway lists it among its plugins' hooks"), verdict: "loaded" };
  if (!evidence.held) return predicted(hook, "The gateway's log does not show what it loaded");
  return sinceLoad(hook, evidence.held, evidence);
};

export const fired: Climb = (hook, _install, { lastRuns }) => {
  if (hook.problems.some((problem) => problem.step === "fired" && isError(problem))) {
    return { state: "failed", basis: "predicted", ...cause(hook, "fired") };
  }
  const run = lastRuns?.get(hook.folder.name);
  if (!run)
    return {
      state: "open",
      basis: "unknown",
      evidence: lastRuns ? "No run has been seen" : "`hookscope events` shows its runs",
    };
  const evidence = `Last ran at ${clockTime(run.time)}, on ${code(run.event)}`;
  return { state: run.outcome === "ok" ? "passed" : "warning", basis: "observed", evidence };
};
