import { isError, worstFirst, type Problem } from "@/lib/problem";
import { Failure } from "@/server/errors";
import { once } from "@/server/memo";
import { didYouMean } from "@/server/wording";
import { hookProblems, installProblems } from "./checks";
import { twinsOf } from "./checks/duplicates";
import { isOn } from "./checks/switches";
import type { Entry, Install } from "./model";
import { readCode, type HookCode } from "./script";

export interface SurveyedHook {
  entry: Entry;
  code: HookCode;
  /** Worst first, with secrets masked. */
  problems: Problem[];
  /** False if it is off or not loaded, and also if it can never fire or never start. */
  willLoad: boolean;
}

/** Every hook that a session in one project would meet, judged from files alone. */
export interface Survey {
  install: Install;
  hooks: SurveyedHook[];
  /** Those that belong to no one hook. */
  problems: Problem[];
}

/** Judges each hook when it is first asked about, and so by its scripts as they are then. */
export function lazySurvey(install: Install): Survey {
  const { mask } = install;
  const shown = (problems: Problem[]) =>
    worstFirst(problems).map((it) => ({ ...it, summary: mask(it.summary), message: mask(it.message) }));

  const twins = once(() => twinsOf(install));
  const hooks = install.hooks.map((entry): SurveyedHook => {
    const code = once(() => readCode(entry, install));
    const problems = once(() => shown(hookProblems({ entry, code: code(), install, twins: twins()(entry) })));
    return {
      entry,
      get code() {
        return code();
      },
      get problems() {
        return problems();
      },
      get willLoad() {
        return isOn(entry) && !problems().some(isError);
      },
    };
  });
  return { install, hooks, problems: shown(installProblems(install)) };
}

/** Judges every hook now. */
export function survey(install: Install): Survey {
  const { hooks, problems } = lazySurvey(install);
  return { install, hooks: hooks.map((hook) => ({ ...hook })), problems };
}

/** By id, or by name where only one hook has it. */
export function findHook({ hooks }: Survey, wanted: string): SurveyedHook {
  const named = hooks.filter(({ entry }) => entry.name === wanted);
  const found = hooks.find(({ entry }) => entry.id === wanted) ?? (named.length === 1 ? named[0] : undefined);
  if (found) return found;
  const hint =
    named.length > 1
      ? ` It is the name of ${named.map(({ entry }) => entry.id).join(" and ")}; give one of those ids.`
      : didYouMean(
          wanted,
          hooks.flatMap(({ entry }) => [entry.id, entry.name]),
        );
  throw new Failure("not-found", `There is no hook named \`${wanted}\`.${hint}`);
}
