import { isError } from "@/lib/problem";
import { hookJson } from "@/server/openclaw/list-json";
import { hooksInView } from "@/server/openclaw/report";
import { counted } from "@/server/wording";
import { printProblems } from "./format";
import { lookForReport } from "./look";
import type { CommonOptions } from "./options";
import { paint, plain, print, printJson } from "./terminal";

export async function check(options: CommonOptions): Promise<void> {
  const look = await lookForReport(options);
  if (!look) return;
  const { survey, judged, problems } = look;
  const { install } = survey;
  const hooks = hooksInView(survey, options.agent !== undefined).map(judged);
  const meant = hooks.filter(({ meantToRun }) => meantToRun);
  const failing = meant.filter((hook) => hook.problems.some(isError));
  const ok = failing.length === 0 && !problems.some(isError);
  if (!ok) process.exitCode = 1;

  const noteworthy = hooks.filter(
    (hook) =>
      (hook.on || !hook.listed || hook.entry?.enabled) &&
      hook.problems.some(({ severity }) => severity !== "info"),
  );
  if (options.json) {
    printJson({
      ok,
      meantToRun: meant.length,
      failing: failing.map(({ id }) => id),
      hooks: noteworthy.map(hookJson),
      problems,
    });
    return;
  }

  for (const hook of noteworthy) {
    print(paint("strong", plain(hook.id)));
    printProblems(install.host, hook.problems, "  ");
    print();
  }
  printProblems(install.host, problems);
  if (problems.length > 0) print();

  const total = `${counted(meant.length, "hook")} meant to run`;
  if (failing.length > 0) print(paint("bad", `${failing.length} of ${total} cannot.`));
  else if (!ok) print(paint("bad", "The config asks for something that cannot run."));
  else
    print(
      meant.length > 0
        ? paint("good", `${total}, and nothing found that stops one.`)
        : "No hook is turned on.",
    );
}
