import { lstatSync } from "node:fs";
import type { PackReview } from "@/lib/packs";
import { refuse } from "@/server/errors";
import { isInside, realPath } from "@/server/files";
import { showPath } from "@/server/host";
import { code, codeList, someOf } from "@/server/wording";
import type { Survey, SurveyedHook } from "../survey";
import type { PackContents } from "./contents";
import { isNamesake, turnover } from "./edits";
import { hooksIn, listPacks, placeFor } from "./list";
import type { PackSource } from "./source";

const namesOf = (hooks: SurveyedHook[]) => hooks.map(({ folder }) => folder.name);

/** What `--force` would replace. */
export function overwritten(survey: Survey, id: string): string | null {
  const dir = placeFor(survey.install, id);
  if (!lstatSync(dir, { throwIfNoEntry: false })) return null;
  const pack = listPacks(survey).find((it) => it.id === id && it.dir === dir && it.state === "installed");
  const names = namesOf(hooksIn(survey, dir));
  const what = pack
    ? `the pack ${code(id)}${pack.version ? ` ${pack.version}` : ""}`
    : `${names.length > 0 ? `your own ${someOf(names, "hook")}` : "files"}, which no pack installed`;
  return `${showPath(survey.install.host, dir)} holds ${what}. Everything in it is replaced, edits included, and Undo cannot bring it back.`;
}

function clash(hook: PackContents["hooks"][number], { folder, on }: SurveyedHook, survey: Survey): string {
  const other = `the ${folder.root.source} hook in ${showPath(survey.install.host, folder.dir)}`;
  if (folder.name !== hook.name)
    return `${code(hook.name)} shares its entry in the config with ${other}, so it is ${on ? "on" : "off"} as that is.`;
  return folder.root.source === "managed"
    ? `${code(hook.name)} is also the name of ${other}. Only the one whose folder comes later by name is loaded.`
    : `${code(hook.name)} shadows ${other}, which ${on ? "stops" : "cannot be turned on"} while the pack is there.`;
}

export function reviewOf(
  survey: Survey,
  source: PackSource,
  contents: PackContents,
): Omit<PackReview, "hold"> {
  const { id, version, hooks, dependencies } = contents;
  const dir = placeFor(survey.install, id);
  if (source.kind !== "npm" && isInside(realPath(dir) ?? dir, realPath(source.text) ?? source.text))
    refuse(
      `It lies in ${showPath(survey.install.host, dir)}, which installing it would replace. Move it elsewhere first.`,
    );

  const { others, arriving, leaving } = turnover(survey, id, hooks);
  const clashes = hooks
    .filter((hook) => arriving.includes(hook))
    .flatMap((hook) =>
      others.filter(({ folder }) => isNamesake(hook, folder)).map((it) => clash(hook, it, survey)),
    );
  return {
    ...{ id, version, source, dir, dependencies },
    hooks: hooks.map(({ name, events }) => ({ name, events })),
    overwrites: overwritten(survey, id),
    warnings: [
      ...clashes,
      ...(leaving.length > 0 ? [`This version has no ${codeList(namesOf(leaving), "or")}.`] : []),
      ...(survey.install.selection.mode === "master-off"
        ? ["The master switch is off and stays off, so none of its hooks will load."]
        : []),
    ],
  };
}
