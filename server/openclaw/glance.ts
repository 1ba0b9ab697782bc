import type { HookReport } from "@/lib/hook";
import { lookAtRuns } from "./cli/look";
import type { Setup } from "./cli/setup";
import { remoteByConfig } from "./remote/by-config";
import { startRemoteRuntime } from "./remote/runtime";
import { buildReport } from "./report";

/** A profile's report from its files and its recorded runs. Its gateway is left alone until it is opened. */
export async function glance(setup: Setup): Promise<HookReport> {
  const find = remoteByConfig(setup.host, setup.dataDir);
  const remote = find();
  if (remote) {
    // Its files say nothing of the hooks that run, so only asking will do.
    const runtime = await startRemoteRuntime(remote, find, { ...setup, key: "", readOnly: true, demo: null });
    return runtime.target.report().finally(() => runtime.close());
  }
  const { survey, evidence } = await lookAtRuns({ ...setup, offline: true }, undefined);
  return buildReport(survey, evidence, { agentWasChosen: false, changes: new Map() });
}
