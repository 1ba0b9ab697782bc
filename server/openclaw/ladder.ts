import path from "node:path";
import { STEP_LABELS, type Step, type StepId, type Verdict } from "@/lib/hook";
import type { Problem } from "@/lib/problem";
import type { LastRun } from "@/server/timeline/queries";
import { clockTime, code, codeList, counted } from "@/server/wording";
import { entryKey, MASTER_KEY, EXTRA_DIRS_KEY, ENTRIES_KEY } from "./config/keys";
import { isKnownEvent } from "./events";
import type { GatewayView } from "./gateway/types";
import { showPath } from "./host";
import type { Install } from "./install";
import { changedSince, type Held } from "./loading";
import type { SurveyedHook } from "./survey";

/** What is known beyond the files. */
export interface Evidence {
  /** Null unless this install's gateway has answered. */
  gateway: GatewayView | null;
  held: Held | null;
  lastRuns: ReadonlyMap<string, LastRun>;
  /** A change has been saved, and the gateway has not yet taken it or refused it. */
  awaitingGateway: boolean;
}

/** A step's answer. One with a verdict settles the hook's, unless a lower step has done so. */
type Rung = Omit<Step, "id"> & { verdict?: Verdict; reason?: string };

type Climb = (hook: SurveyedHook, install: Install, evidence: Evidence) => Rung;

const because = (problem: Problem | undefined, fallback = "") => ({
  evidence: problem?.summary ?? fallback,
  place: problem?.place,
});
const problemOf = ({ problems }: SurveyedHook, codes: RegExp) => problems.find((it) => codes.test(it.code));

const found: Climb = (hook, { host, release }) => {
  const { folder, standing } = hook;
  if (standing.is !== "found") {
    const verdict = ({ skipped: "skipped", shadowed: "shadowed", elsewhere: "wont-load" } as const)[
      standing.is
    ];
    const problem = hook.problems.find(({ place }) => place?.file === folder.manifestFile && !place.line);
    return {
      state: problem?.severity === "info" ? "off" : "failed",
      basis: "observed",
      ...because(problem),
      verdict,
    };
  }
  const evidence = folder.inCode
    ? `Registered in code by the plugin ${code(folder.root.pluginId ?? "")}`
    : folder.root.source === "bundled"
      ? `Bundled with OpenClaw ${release.version ?? ""}`.trim()
      : `In ${showPath(host, folder.dir)}`;
  return { state: "passed", basis: "observed", evidence };
};

const requirements: Climb = (hook) => {
  const { askedGateway, eligible, unknown } = hook.requirements;
  const { events, requires, always } = hook.folder.manifest;
  const needs = always ? requires.os : Object.values(requires).flat();
  const basis = askedGateway || needs.length === 0 ? "observed" : "predicted";
  if (!eligible || events.length === 0) {
    const problem = problemOf(
      hook,
      /^(missing-|os-spelling|frontmatter-unreadable|events-misplaced|metadata-key|no-events)/,
    );
    return { state: "failed", basis, ...because(problem), verdict: "blocked" };
  }
  if (unknown.length > 0)
    return { state: "open", basis: "unknown", ...because(problemOf(hook, /^requirement-unknown/)) };
  if (needs.length === 0)
    return { state: "passed", basis, evidence: "It needs nothing, and names its events" };
  return {
    state: "passed",
    basis,
    evidence: `${codeList(needs)}: met, ${askedGateway ? "says the gateway" : "going by the files and this shell"}`,
  };
};

const enabled: Climb = ({ folder, entry, enablement }, { config }) => {
  if (folder.root.source === "plugin")
    return { state: "passed", basis: "observed", evidence: "Its plugin is enabled" };
  if (enablement === "not-opted-in") {
    return {
      state: "off",
      basis: "observed",
      evidence: "A workspace hook must be turned on",
      verdict: "off",
    };
  }
  if (entry?.enabled === undefined)
    return { state: "passed", basis: "observed", evidence: "No entry turns it off" };

  const place = config.placeOf(entryKey(folder.key, "enabled"));
  if (entry.enabled) return { state: "passed", basis: "observed", evidence: "Its entry turns it on", place };
  const reason = `Disabled in ${path.basename(place.file)}${place.line ? `, line ${place.line}` : ""}`;
  return {
    state: "off",
    basis: "observed",
    evidence: "Its entry turns it off",
    place,
    verdict: "off",
    reason,
  };
};

const selected: Climb = (hook, { selection, config }) => {
  const passed = (evidence: string, keys?: string[]): Rung => ({
    state: "passed",
    basis: "observed",
    evidence,
    place: keys && config.placeOf(keys),
  });
  if (!hook.selected) {
    const problem = problemOf(hook, /^(master-off|not-configured|not-selected)/);
    return {
      state: "off",
      basis: "observed",
      ...because(problem, "Your config does not select it"),
      verdict: "off",
    };
  }
  if (hook.folder.inCode)
    return passed("The master switch is not off, and the allowlist does not apply to it");
  if (selection.mode !== "open") {
    const named = [hook.folder.key, hook.folder.name].find((key) => selection.entries.has(key));
    return named === undefined
      ? passed("An installed pack names it")
      : passed("One of the hooks your config names", [...ENTRIES_KEY, named]);
  }
  if (selection.because === "master")
    return passed("The master switch is on and no names narrow it", MASTER_KEY);
  if (selection.because === "extra-dirs")
    return passed("An extra folder is set, which selects every hook", EXTRA_DIRS_KEY);
  return passed("An installed pack names no hooks, which selects every hook");
};

function predictedLoad(hook: SurveyedHook, situation: string): Rung {
  if (hook.willLoad === null) {
    const doubt =
      problemOf(hook, /^(requirement-unknown|handler-)/)?.summary ?? "Only running its handler can tell";
    return {
      state: "open",
      basis: "unknown",
      evidence: `${doubt}. ${situation}`,
      verdict: "unknown",
      reason: doubt,
    };
  }
  return {
    state: "passed",
    basis: "predicted",
    evidence: `Nothing in its files stops it. ${situation}`,
    verdict: "will-load",
    reason: situation,
  };
}

const loaded: Climb = (hook, _install, { gateway, held, lastRuns, awaitingGateway }) => {
  const { folder, failure, handler } = hook;
  const fault = because(problemOf(hook, /^(handler-|load-failed)/));
  if (failure)
    return {
      state: "failed",
      basis: "observed",
      ...fault,
      evidence: `The gateway's log says: ${failure}`,
      verdict: "failed-to-load",
      reason: fault.evidence,
    };
  if (handler?.imports === "no")
    return { state: "failed", basis: "predicted", ...fault, verdict: "wont-load" };
  if (!gateway) return predictedLoad(hook, "It loads when the gateway starts");
  if (folder.inCode)
    return {
      state: "passed",
      basis: "inferred",
      evidence: "The gateway lists it among its plugins' hooks",
      verdict: "loaded",
    };
  if (!held) return predictedLoad(hook, "The gateway's log does not show what it loaded");

  const { load } = held;
  const when = `the ${load.via} at ${clockTime(load.time)}`;
  const isHeld = held.hooks.has(folder.manifestFile);
  if (awaitingGateway && !isHeld) return predictedLoad(hook, "Waiting for the gateway to apply it");
  if (!isHeld || changedSince(folder, load.time)) {
    const reason =
      gateway.configApplied === false && !isHeld
        ? "The gateway has not applied the config"
        : isHeld
          ? "Edited since the gateway loaded it"
          : "Changed since the gateway loaded its hooks";
    return {
      state: "warning",
      basis: "inferred",
      evidence: `${reason}, in ${when}. Restart the gateway, or switch any hook, to load it`,
      verdict: "needs-reload",
      reason,
    };
  }
  if ((lastRuns.get(folder.name)?.time ?? 0) >= load.time) {
    return { state: "passed", basis: "observed", evidence: `It has run since ${when}`, verdict: "running" };
  }
  if (load.via === "reload") {
    return {
      state: "passed",
      basis: "inferred",
      evidence: `Selected in ${when}, which succeeded; a reload loads all its hooks or none`,
      verdict: "loaded",
    };
  }
  const count = `${when} logged ${counted(load.count, "handler")}`;
  if (held.addsUp)
    return {
      state: "passed",
      basis: "inferred",
      evidence: `The config is applied, and ${count}, as the files predict`,
      verdict: "loaded",
    };
  return {
    state: "open",
    basis: "unknown",
    evidence: `The files predict ${held.hooks.size}, but ${count}. Restart the gateway to be sure`,
    verdict: "unknown",
    reason: "The gateway's count of handlers does not match",
  };
};

const fired: Climb = (hook, _install, { lastRuns }) => {
  const { name, manifest } = hook.folder;
  const run = lastRuns.get(name);
  if (run) {
    return {
      state: run.outcome === "ok" ? "passed" : "warning",
      basis: "observed",
      evidence: `Last ran at ${clockTime(run.time)}, on ${code(run.event)}`,
    };
  }
  const deadEvent = hook.problems.find((it) => it.severity === "error" && it.code.endsWith("-event"));
  if (deadEvent && !manifest.events.some(isKnownEvent))
    return { state: "failed", basis: "predicted", ...because(deadEvent) };
  return { state: "open", basis: "unknown", evidence: "No run has been seen" };
};

const CLIMBS: Record<StepId, Climb> = { found, requirements, enabled, selected, loaded, fired };
const NOT_REACHED: Rung = { state: "open", basis: "unknown", evidence: "Not reached" };
const HEALTHY: Verdict[] = ["running", "loaded", "will-load"];

/** The six steps, and the verdict of the first that does not pass. */
export function climb(hook: SurveyedHook, install: Install, evidence: Evidence) {
  const ladder: Step[] = [];
  let result: { verdict: Verdict; reason: string } | undefined;
  for (const id of Object.keys(STEP_LABELS) as StepId[]) {
    const isStopped = ladder.some(({ state }) => state === "failed" || state === "off");
    const { verdict, reason, ...step } = isStopped ? NOT_REACHED : CLIMBS[id](hook, install, evidence);
    ladder.push({ id, ...step });
    if (verdict) result = { verdict, reason: reason ?? step.evidence };
  }
  const { verdict, reason } = result ?? { verdict: "unknown", reason: "" };

  const lastStep = ladder.at(-1);
  if (HEALTHY.includes(verdict) && lastStep) {
    if (lastStep.state === "failed")
      return { ladder, verdict: "never-fires" as const, reason: lastStep.evidence };
    const warning = hook.problems.find(({ severity }) => severity !== "info");
    return {
      ladder,
      verdict,
      reason: warning?.summary ?? (verdict === "will-load" ? reason : lastStep.evidence),
    };
  }
  const { gateway, held, awaitingGateway } = evidence;
  if (
    !hook.on &&
    held?.hooks.has(hook.folder.manifestFile) &&
    gateway?.configApplied === false &&
    !awaitingGateway
  ) {
    return {
      ladder,
      verdict: "still-loaded" as const,
      reason: "Turned off, but the gateway has not applied that",
    };
  }
  return { ladder, verdict, reason };
}
