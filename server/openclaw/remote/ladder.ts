// The six steps for a hook whose files are out of reach.
import type { StepId } from "@/lib/hook";
import type { Problem } from "@/lib/problem";
import { clockTime, code, codeList, counted } from "@/server/wording";
import type { GatewayView } from "../gateway/types";
import { passed, unknown, type Rung } from "../ladder/rung";
import { enablementOf, isSelected, type Selection } from "../selection";
import { heldHandler, type RemoteHook } from "./sight";

export interface RemoteFacts {
  hook: RemoteHook;
  gateway: GatewayView;
  selection: Selection;
  unmet: Problem[];
  /** The gateway's reason, if its log says that the hook did not load. */
  failure: string | null;
  /** How many folders' handlers the config asks for, less those that failed. */
  dueCount: number;
  lastRunAt: number | null;
}

type RemoteClimb = (facts: RemoteFacts) => Rung;

const off = (evidence: string): Rung => ({ state: "off", basis: "observed", verdict: "off", evidence });

const found: RemoteClimb = ({ hook: { inCode, listing } }) =>
  passed(
    "observed",
    inCode ? `Registered in code by ${code(listing.pluginId ?? "")}` : "The gateway lists it",
  );

const requirements: RemoteClimb = ({ hook, unmet: [first] }) => {
  if (first) return { state: "failed", basis: "observed", evidence: first.summary, verdict: "blocked" };
  const needs = Object.values(hook.listing.requirements).flat();
  return passed(
    "observed",
    needs.length > 0 ? `${codeList(needs)}: met, says the gateway` : "It needs nothing",
  );
};

const enabled: RemoteClimb = ({ hook, selection }) => {
  const enablement = enablementOf(selection, hook);
  if (enablement === "disabled") return off("Its entry turns it off");
  if (enablement === "not-opted-in") return off("A workspace hook must be turned on");
  return passed(
    "observed",
    hook.root.source === "plugin" ? "Its plugin is enabled" : "No entry turns it off",
  );
};

const selected: RemoteClimb = ({ hook, selection, gateway }) => {
  if (selection.mode === "master-off") return off("The master switch is off");
  if (isSelected(selection, hook)) {
    const isNamed = selection.entries.has(hook.key) || selection.entries.has(hook.name);
    if (isNamed) return passed("observed", "One of the hooks its config names");
    return hook.inCode || selection.mode === "open"
      ? passed("observed", "No list of names leaves it out")
      : passed("inferred", "Its config does not name it, so an installed pack does");
  }
  const reason = "Not among the hooks its config names";
  if (gateway.recorder?.load) return off(reason);
  const evidence = `${reason}. An installed pack may select it, which cannot be seen from here`;
  return { ...off(evidence), basis: "inferred", reason };
};

function byRecorder({ hook, gateway }: RemoteFacts, time: number): Rung {
  if (heldHandler(gateway, hook)) {
    const holds = `The gateway holds its handler, loaded at ${clockTime(time)}`;
    return { ...passed("observed", `${holds}. Whether it was edited since is unknown`), verdict: "running" };
  }
  if (gateway.recorder?.load?.handlers.some(({ hook }) => hook === null)) {
    const reason = "The recorder cannot tell its handler from another's";
    return unknown(reason, reason);
  }
  const summary = "The gateway does not hold it";
  const evidence = `The gateway loaded its hooks at ${clockTime(time)} without this one`;
  const message = `${evidence}. Restart it, or run Hookscope on its machine to have the handler checked.`;
  const problem: Problem = { code: "not-loaded", severity: "warning", step: "loaded", summary, message };
  return { state: "warning", basis: "observed", evidence, verdict: "needs-reload", reason: summary, problem };
}

function byLog({ gateway: { lastLoad, configApplied }, dueCount, lastRunAt }: RemoteFacts): Rung {
  const doubt = (reason: string) => unknown(`${reason}. The recorder would see the handler itself`, reason);
  if (!lastLoad) return doubt("The gateway's log does not show what it loaded");
  const when = `the ${lastLoad.via} at ${clockTime(lastLoad.time)}`;
  if (lastRunAt !== null && lastRunAt >= lastLoad.time)
    return { ...passed("observed", `It has run since ${when}`), verdict: "running" };
  if (configApplied !== true) return doubt("The saved config may not be in force");

  const inferred = (grounds: string): Rung => ({ ...passed("inferred", grounds), verdict: "loaded" });
  if (lastLoad.via === "reload")
    return inferred(`The config is applied, and ${when} succeeded; a reload loads all its hooks or none`);
  const count = `${when} logged ${counted(lastLoad.count, "handler")}`;
  return lastLoad.count === dueCount
    ? inferred(`The config is applied, and ${count}, as it predicts`)
    : unknown(
        `The config predicts ${dueCount}, but ${count}`,
        "The gateway's count of handlers does not match",
      );
}

const loaded: RemoteClimb = (facts) => {
  const { hook, gateway, failure } = facts;
  if (failure !== null) {
    const evidence = `The gateway's log says: ${failure}`;
    const summary = "The gateway could not load it";
    const message = `${evidence}. Mend it on the gateway's machine, or turn it off: while it is on, every reload of hooks fails.`;
    const fix = {
      label: "Turn off",
      intent: { kind: "switch", ids: [hook.name], on: false },
    } satisfies Problem["fix"];
    const problem: Problem = {
      code: "load-failed",
      severity: "error",
      step: "loaded",
      summary,
      message,
      fix,
    };
    return {
      state: "failed",
      basis: "observed",
      evidence,
      verdict: "failed-to-load",
      reason: summary,
      problem,
    };
  }
  if (gateway.recorder?.load) return byRecorder(facts, gateway.recorder.load.time);
  if (!hook.inCode) return byLog(facts);
  return { ...passed("inferred", "The gateway lists it among its plugins' hooks"), verdict: "loaded" };
};

export const REMOTE_CLIMBS: Record<Exclude<StepId, "fired">, RemoteClimb> = {
  found,
  requirements,
  enabled,
  selected,
  loaded,
};
