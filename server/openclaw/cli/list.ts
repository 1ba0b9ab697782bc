import type { ListOptions } from "@/server/cli/commands";
import { printProblems } from "@/server/cli/format";
import { printHooks, tally } from "@/server/cli/reports";
import { print, printJson } from "@/server/cli/terminal";
import { hookJson, listJson } from "../list-json";
import { describeHook, hooksInView } from "../report";
import { lookForReport } from "./look";

export async function list(options: ListOptions & { eligible?: boolean }): Promise<void> {
  const look = await lookForReport(options);
  if (!look) return;
  const { survey, evidence, judged, problems } = look;
  const { install } = survey;

  if (options.json) {
    const json = listJson({ ...survey, hooks: survey.hooks.map(judged), problems });
    printJson({ ...json, hooks: json.hooks.filter(({ eligible }) => eligible || !options.eligible) });
    return;
  }

  const hooks = hooksInView(survey, options.agent !== undefined)
    .filter((hook) => !options.eligible || (hook.listed && hookJson(hook, install.rules).eligible))
    .map((hook) => describeHook(hook, install, evidence));
  printHooks(install.host, hooks, options.verbose);

  if (problems.length > 0) print();
  printProblems(install.host, problems);
  const basis =
    evidence.gateway || evidence.recorder ? "" : " Verdicts are predicted from files, without the gateway.";
  print(`\n${tally(hooks, options.eligible ? "eligible hook" : "hook")}${basis}`);
}
