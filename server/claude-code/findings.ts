import type { HookReport } from "@/lib/hook";
import type { Problem } from "@/lib/problem";
import type { RecentRuns } from "@/lib/runs";
import type { ChangeHistory } from "@/server/changes/history";
import { showPath } from "@/server/host";
import { counted } from "@/server/wording";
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

function strandedProblems({ parking: { file, stranded }, host }: Install): Problem[] {
  return [...new Set(stranded)].map((settings) => ({
    code: "parked-stranded",
    severity: "info",
    summary: "A project with hooks that are off is gone",
    message:
      `${showPath(host, file)} holds ${counted(stranded.filter((it) => it === settings).length, "hook")} from ${showPath(host, settings)}, whose project has been moved or deleted. ` +
      "If it has moved, correct each one's `file` there. If it is gone for good, delete those entries.",
    place: { file },
  }));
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
    problems: [
      ...parkingProblems(install),
      ...strandedProblems(install),
      ...lostHookProblems(install, changes),
    ],
  });
}
