import type { HookReport } from "@/lib/hook";
import type { Problem } from "@/lib/problem";
import type { RecentRuns } from "@/lib/runs";
import type { ChangeHistory } from "@/server/changes/history";
import { lostHookProblems } from "./intents/lost";
import type { Install } from "./model";
import { buildReport } from "./report";
import type { Survey } from "./survey";

function parkingProblems({ parking: { file, fault } }: Install): Problem[] {
  const summary = "The hooks that are off cannot be read";
  return fault
    ? [{ code: "parked-unreadable", severity: "error", summary, message: fault, place: { file } }]
    : [];
}

/** The report as both the console and the commands show it: of the files, their changes and the hooks' runs. */
export function fullReport(
  survey: Survey,
  changes: ChangeHistory,
  recent?: ReadonlyMap<string, RecentRuns>,
): HookReport {
  const { install } = survey;
  return buildReport(survey, {
    recent,
    problems: [...parkingProblems(install), ...lostHookProblems(install, changes)],
  });
}
