import { lstatSync } from "node:fs";
import path from "node:path";
import type { Pack } from "@/lib/packs";
import { Failure } from "@/server/errors";
import { isInside, realPath } from "@/server/files";
import { showPath } from "@/server/host";
import { code, didYouMean } from "@/server/wording";
import type { HookFolder } from "../discovery/folder";
import { resolvePath } from "../host";
import type { Install } from "../install";
import { managedDirOf, type Survey, type SurveyedHook } from "../survey";
import { recordsOf } from "./records";

/** Where OpenClaw puts a pack. */
export const placeFor = (install: Install, id: string) => path.join(managedDirOf(install), id);

export const hooksIn = ({ hooks }: Survey, dir: string): SurveyedHook[] =>
  hooks.filter(({ folder }) => !folder.inCode && isInside(dir, folder.dir));

/** A record is only text, so its path counts as a managed folder only if it is directly among them. */
function folderOf(install: Install, id: string, installPath: string | undefined) {
  const dir = installPath ? resolvePath(install.host, installPath) : placeFor(install, id);
  const real = (it: string) => realPath(it) ?? it;
  const isManaged = real(path.dirname(dir)) === real(managedDirOf(install));
  return { dir: isManaged ? placeFor(install, path.basename(dir)) : dir, isManaged };
}

/** The id of the pack that installed a hook, if one did. */
export function packOf({ name, dir }: HookFolder, install: Install): string | null {
  const found = [...recordsOf(install)].find(
    ([id, { hooks, installPath }]) =>
      hooks.includes(name) && isInside(folderOf(install, id, installPath).dir, dir),
  );
  return found?.[0] ?? null;
}

export function listPacks(survey: Survey): Pack[] {
  const { install } = survey;
  return [...recordsOf(install)]
    .map(([id, record]): Pack => {
      const { dir, isManaged } = folderOf(install, id, record.installPath);
      const inside = hooksIn(survey, dir);
      // Once a pack has gone, a hook of the user's own can take its folder's name.
      const isAnothers =
        inside.length > 0 &&
        inside.every(({ folder }) => folder.dir === dir && !record.hooks.includes(folder.name));
      const stats = isAnothers ? undefined : lstatSync(dir, { throwIfNoEntry: false });
      const own = stats ? inside : [];
      const isSettled = (name: string) =>
        install.selection.entries.get(name)?.enabled === false ||
        survey.hooks.some(({ folder }) => folder.name === name);
      const origin = record.source === "npm" ? record.spec : record.sourcePath;
      return {
        id,
        version: record.version ?? null,
        source: record.source && origin ? { kind: record.source, text: origin } : null,
        installedAt: record.installedAt ?? null,
        dir,
        state: stats ? "installed" : record.hooks.every(isSettled) ? "removed" : "missing",
        hooks: record.hooks.map((name) => ({
          name,
          id: own.find(({ folder }) => folder.name === name)?.id ?? null,
        })),
        kept:
          !stats || (isManaged && stats.isDirectory())
            ? null
            : `${showPath(install.host, dir)} is linked, not copied among the managed hooks, so Hookscope does not delete it. Turn its hooks off instead.`,
      };
    })
    .sort((a, b) => a.id.localeCompare(b.id));
}

export function findPack(survey: Survey, id: string): Pack {
  const packs = listPacks(survey);
  const pack = packs.find((it) => it.id === id);
  if (pack) return pack;
  const hint = didYouMean(
    id,
    packs.map((it) => it.id),
  );
  throw new Failure("not-found", `There is no pack named ${code(id)}.${hint}`);
}
