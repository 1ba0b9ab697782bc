// The ways in which the gateway's process lags behind the files, and what brings it up to date.
import path from "node:path";
import type { Fix, Problem } from "@/lib/problem";
import { code } from "@/server/wording";
import type { Rules } from "../releases/rules";
import type { Evidence } from "./rung";

export const RELOAD: Fix = { label: "Reload hooks", gateway: "reload" };
const RESTART: Fix = { label: "Restart gateway", gateway: "restart" };

export function needsReload(problemCode: string, summary: string, detail: string, file?: string): Problem {
  return {
    code: problemCode,
    severity: "warning",
    summary,
    message: `${detail} Reload its hooks, or restart it.`,
    ...(file && { place: { file } }),
    step: "loaded",
    fix: RELOAD,
  };
}

/** For a change that the next load of hooks takes up, which in some releases is the next start. */
export function needsLoad(
  { reloadsHooks }: Rules,
  problemCode: string,
  summary: string,
  detail: string,
): Problem {
  const problem = needsReload(problemCode, summary, detail);
  if (reloadsHooks) return problem;
  return {
    ...problem,
    message: `${detail} This release loads hooks only as it starts, so restart it.`,
    fix: RESTART,
  };
}

/** For a helper or CommonJS file, which Node imports once in a process. */
export function needsNewProcess(file: string, isSure: boolean, { gateway }: Evidence): Problem {
  const name = code(path.basename(file));
  const cause = isSure
    ? `${name} was edited after the gateway imported it.`
    : `${name} was edited while the gateway ran, and nothing shows whether it had been imported by then.`;
  const canRestart = !gateway?.restartsInPlace;
  const remedy = canRestart
    ? "Restart the gateway if it runs as a service; otherwise stop it and start it again."
    : "This gateway restarts inside its process, so stop it and start it again.";
  return {
    code: isSure ? "old-helper" : "maybe-old-helper",
    severity: "warning",
    summary: isSure ? `${name} was edited, and needs a restart` : `The gateway may hold an older ${name}`,
    message: `${cause} Node keeps such a file until its process ends, so a reload does not help. ${remedy}`,
    place: { file },
    step: "loaded",
    ...(canRestart && { fix: RESTART }),
  };
}
