import type { Hook } from "@/lib/hook";
import { ChangeHistory } from "@/server/changes/history";
import type { ListOptions } from "@/server/cli/commands";
import { placeText, printProblems, verdictText } from "@/server/cli/format";
import type { CommonOptions } from "@/server/cli/options";
import { printCheck, printHooks, printLadder, tally } from "@/server/cli/reports";
import { paint, plain, print, printJson } from "@/server/cli/terminal";
import { messageOf } from "@/server/errors";
import { stat } from "@/server/files";
import { fullReport } from "../findings";
import { targetId } from "../locate";
import { recorderFolder } from "../recorder/places";
import { findHook, type Survey } from "../survey";
import { lookAt } from "./look";

async function readReport(options: CommonOptions) {
  const look = await lookAt(options);
  const { host, dataDir, survey } = look;
  // Without a recorder there is too little to learn for every report to pay for the database.
  const isRecorded = stat(recorderFolder(survey.install.paths));
  const recent = isRecorded && (await (await import("./past-runs")).readRecentRuns(look, options.readOnly));
  const changes = new ChangeHistory(dataDir, targetId(host));
  // Hooks can have been lost while no console ran. A data folder that cannot be written costs only that finding.
  if (changes.baseline()) {
    const { openDesk } = await import("../changes");
    await openDesk(host, dataDir)
      .noticeOutsideChanges()
      .catch((error: unknown) => console.error(messageOf(error)));
  }
  return { host, survey, ...fullReport(survey, changes, recent) };
}

/** Texts are the report's, which has masked them. */
function hookJson(survey: Survey, { id, name, matcher, action, on, traced = false, problems }: Hook) {
  const { entry, willLoad } = findHook(survey, id);
  const { event, type, scope, file, line = null, parked } = entry;
  const command = action?.text;
  return {
    id,
    name,
    event,
    matcher,
    type,
    command,
    scope,
    file,
    line,
    on,
    parked,
    traced,
    willLoad,
    problems,
  };
}

export async function list(options: ListOptions): Promise<void> {
  const { host, survey, hooks, problems } = await readReport(options);
  if (options.json) {
    const { project, paths } = survey.install;
    printJson({
      project,
      configDir: paths.configDir,
      hooks: hooks.map((hook) => hookJson(survey, hook)),
      problems,
    });
    return;
  }
  printHooks(host, hooks, options.verbose);
  if (problems.length > 0) print();
  printProblems(host, problems);
  print(`\n${tally(hooks)} They are those of a session in ${placeText(host, { file: host.project })}.`);
}

export async function info(name: string, options: CommonOptions): Promise<void> {
  const { host, survey, hooks } = await readReport(options);
  const { entry, code } = findHook(survey, name);
  const script = code.script?.path ?? null;
  for (const hook of hooks.filter(({ id }) => id === entry.id)) {
    const { verdict, ladder, matcher, action } = hook;
    if (options.json) {
      printJson({ ...hookJson(survey, hook), script, verdict, ladder });
      return;
    }
    print(`${paint("strong", plain(hook.name))}  ${verdictText(verdict)}\n`);
    print(`Id       ${plain(hook.id)}`);
    print(`Source   ${plain(hook.source)}, ${placeText(host, entry)}`);
    print(`Event    ${plain(entry.event)}`);
    if (matcher) print(`Matcher  ${plain(matcher)}`);
    print(`Handler  ${plain(`${entry.type || "no type"}: ${action?.text ?? ""}`)}`);
    if (script) print(`Script   ${placeText(host, { file: script })}`);
    print();
    printLadder(host, hook);
  }
}

export async function check(options: CommonOptions): Promise<void> {
  const { host, survey, hooks, problems } = await readReport(options);
  const meant = hooks.filter(({ on }) => on);
  const noteworthy = meant.filter(({ needsAttention }) => needsAttention);
  printCheck(host, { meant, noteworthy, problems }, options.json ? (hook) => hookJson(survey, hook) : null);
}
