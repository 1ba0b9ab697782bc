// The Loaded step, where the recorder can see the gateway's handlers.
import path from "node:path";
import type { Verdict } from "@/lib/hook";
import type { Problem } from "@/lib/problem";
import type { HeldHandler, RecorderState } from "@/recorder/openclaw/format";
import { clockTime, code } from "@/server/wording";
import type { SurveyedHook } from "../survey";
import { anyNewer, changedSince } from "./held";
import { holdingOf, type ObservedLoad } from "./observed";
import { passed, predicted, unknown, type Evidence, type Rung } from "./rung";
import { needsNewProcess, needsReload } from "./stale";

function lagging(verdict: Verdict, problem: Problem, evidence: string): Rung {
  const { summary, place } = problem;
  return { state: "warning", basis: "observed", evidence, place, verdict, reason: summary, problem };
}

/** The file that Node has cached and that was edited since, or may have been. */
function staleHelper(
  hook: SurveyedHook,
  { firstHeldAt }: HeldHandler,
  { processStartedAt, startedAt }: RecorderState,
  load: ObservedLoad,
  { held }: Evidence,
): { file: string; isSure: boolean } | null {
  const { files = [], cachedFiles = [] } = hook.handler ?? {};
  // A handler that was edited after a load may have come to import the file only with that edit.
  const importers = files.filter((file) => !cachedFiles.includes(file));
  const loads = [firstHeldAt, load.time].filter((time) => !anyNewer(importers, time));
  const importedBy = (file: string) => Math.min(held?.imported.get(file) ?? Infinity, ...loads);
  const sure = cachedFiles.find((file) => anyNewer([file], importedBy(file)));
  if (sure) return { file: sure, isSure: true };

  const wasUnwatched = (file: string) => anyNewer([file], processStartedAt) && !anyNewer([file], startedAt);
  const doubtful = cachedFiles.find((file) => anyNewer([file], firstHeldAt) || wasUnwatched(file));
  return doubtful ? { file: doubtful, isSure: false } : null;
}

export function traced(
  hook: SurveyedHook,
  recorder: RecorderState,
  load: ObservedLoad,
  evidence: Evidence,
): Rung {
  const { folder } = hook;
  const when = clockTime(load.time);
  const holding = holdingOf(folder, load);
  if (holding.is === "maybe") {
    return unknown(
      "The gateway holds a handler that may be this hook's, and the recorder cannot tell whose it is",
      "The recorder cannot tell its handler from another's",
    );
  }
  if (holding.is !== "held") {
    if (evidence.awaitingGateway) return predicted(hook, "Waiting for the gateway to apply it");
    const why = evidence.gateway?.configApplied === false ? ", and has not applied the config" : "";
    const detail = `The gateway loaded its hooks at ${when} without this one${why}`;
    return lagging(
      "needs-reload",
      needsReload("not-loaded", "The gateway does not hold it", `${detail}.`),
      detail,
    );
  }

  const holds = `The gateway holds its handler, loaded at ${when}`;
  const running: Rung = { ...passed("observed", holds), verdict: "running" };
  if (folder.inCode) return running;

  const helper = staleHelper(hook, holding.handler, recorder, load, evidence);
  if (helper?.isSure) {
    const problem = needsNewProcess(helper.file, true, evidence);
    return lagging("old-code", problem, `${holds}, with an older ${code(path.basename(helper.file))}`);
  }
  if (changedSince(hook, load.time)) {
    const file = [...(hook.handler?.files ?? []), folder.manifestFile].find((it) =>
      anyNewer([it], load.time),
    );
    const what = file ? `${code(path.basename(file))} has changed` : "Its folder was moved";
    const detail = `${what} since the gateway loaded it at ${when}`;
    const problem = needsReload("old-code", `${what} since it was loaded`, `${detail}.`, file);
    return lagging("old-code", problem, detail);
  }
  if (!helper) return running;
  const problem = needsNewProcess(helper.file, false, evidence);
  return { ...running, state: "warning", evidence: `${holds}. ${problem.summary}`, problem };
}
