import { VERDICTS } from "@/lib/hook";
import { hookJson, listJson } from "@/server/openclaw/list-json";
import { describeHook, hooksInView } from "@/server/openclaw/report";
import { counted } from "@/server/wording";
import { printProblems, verdictText } from "./format";
import { lookForReport } from "./look";
import type { CommonOptions } from "./options";
import { paint, plain, print, printJson } from "./terminal";

const MAX_NAME_COLUMN = 40;

export async function list(
  options: CommonOptions & { eligible?: boolean; verbose?: boolean },
): Promise<void> {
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
    .filter((hook) => !options.eligible || (hook.listed && hookJson(hook).eligible))
    .map((hook) => describeHook(hook, install, evidence));
  const widest = (texts: string[]) =>
    Math.min(MAX_NAME_COLUMN, Math.max(0, ...texts.map(({ length }) => length)));
  const verdictWidth = widest(hooks.map(({ verdict }) => VERDICTS[verdict].label));
  const idWidth = widest(hooks.map(({ id }) => id));
  const sourceWidth = widest(hooks.map(({ source }) => source));

  for (const hook of hooks) {
    const { verdict, id, source, reason, events } = hook;
    const name = paint("strong", plain(id).padEnd(idWidth));
    print(
      [
        verdictText(verdict, verdictWidth),
        name,
        paint("off", plain(source).padEnd(sourceWidth)),
        plain(reason),
      ].join("  "),
    );
    if (!options.verbose) continue;
    print(`    events: ${plain(events.map((event) => event.name).join(", ")) || "none"}`);
    printProblems(install.host, hook.problems, "    ");
  }

  if (problems.length > 0) print();
  printProblems(install.host, problems);
  const troubled = hooks.filter(({ needsAttention }) => needsAttention).length;
  const attention = troubled > 0 ? `, ${troubled} in need of attention (see \`hookscope info NAME\`)` : "";
  const basis =
    evidence.gateway || evidence.recorder ? "" : " Verdicts are predicted from files, without the gateway.";
  print(
    `\n${counted(hooks.length, options.eligible ? "eligible hook" : "hook")}, ${hooks.filter(({ on }) => on).length} on${attention}.${basis}`,
  );
}
