import type { HookReport } from "@/lib/hook";
import { lookAtRuns } from "./cli/look";
import type { Setup } from "./cli/setup";
import { buildReport } from "./report";

/** A profile's report from its files and its recorded runs. Its gateway is left alone until it is opened. */
export async function glance(setup: Setup): Promise<HookReport> {
  const { survey, evidence } = await lookAtRuns({ ...setup, offline: true }, undefined);
  return buildReport(survey, evidence, { agentWasChosen: false, changes: new Map() });
}
