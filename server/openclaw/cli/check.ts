import type { CommonOptions } from "@/server/cli/options";
import { printCheck } from "@/server/cli/reports";
import { hookJson } from "../list-json";
import { hooksInView } from "../report";
import { lookForReport } from "./look";

export async function check(options: CommonOptions): Promise<void> {
  const look = await lookForReport(options);
  if (!look) return;
  const { survey, judged, problems } = look;
  const { install } = survey;
  const hooks = hooksInView(survey, options.agent !== undefined).map(judged);
  const meant = hooks.filter(({ meantToRun }) => meantToRun);
  const noteworthy = hooks.filter(
    (hook) =>
      (hook.on || !hook.listed || hook.entry?.enabled) &&
      hook.problems.some(({ severity }) => severity !== "info"),
  );
  printCheck(
    install.host,
    { meant, noteworthy, problems },
    options.json ? (hook) => hookJson(hook, install.rules) : null,
  );
}
