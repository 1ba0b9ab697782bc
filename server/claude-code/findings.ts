import type { HookReport } from "@/lib/hook";
import type { RecentRuns } from "@/lib/runs";
import type { ChangeHistory } from "@/server/changes/history";
import { lostHookProblems } from "./intents/lost";
import { buildReport } from "./report";
import type { Survey } from "./survey";

/** The report as both the console and the commands show it: of the files, their changes and the hooks' runs. */
export function fullReport(
  survey: Survey,
  changes: ChangeHistory,
  recent?: ReadonlyMap<string, RecentRuns>,
): HookReport {
  return buildReport(survey, { recent, problems: lostHookProblems(survey.install, changes) });
}
