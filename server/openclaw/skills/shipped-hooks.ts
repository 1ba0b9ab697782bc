import { existsSync } from "node:fs";
import path from "node:path";
import { nameFault } from "@/lib/new-hook";
import type { ShippedHook } from "@/lib/skills";
import { textFile, textOf } from "@/server/changes/snapshot";
import { readText, realPath } from "@/server/files";
import { code, codeList } from "@/server/wording";
import { whyTaken } from "../authoring/placement";
import { relocate } from "../authoring/relocate";
import { HANDLER_NAMES, readHookFolder, refusalOf, type HookFolder } from "../discovery/folder";
import { scanUnscanned, type Scan } from "../discovery/scan";
import type { Install } from "../install";
import { managedDirOf, type Survey } from "../survey";
import type { SkillFolder } from "./folder";

/** The hooks in a skill's folder, by the scan that explains them on the hooks' page. */
export function scanSkill({ dir, root, skip }: SkillFolder, { rules }: Install): Scan {
  if (root.shipped || skip?.why === "linked-outside") return { folders: [], visited: [] };
  const [place, inSkill] = [{ dir, source: "managed" }, { why: "in-skill" }] as const;
  const { folders, visited } = scanUnscanned(place, inSkill, rules);
  const own = existsSync(path.join(dir, "HOOK.md")) ? [readHookFolder(dir, place, inSkill, rules)] : [];
  return { folders: [...own, ...folders], visited };
}

/** Such a hook's own folder is usually called `openclaw`, so the copy takes the hook's name. */
export function placeToInstall({ install }: Survey, { name, dir }: HookFolder): string {
  return path.join(managedDirOf(install), nameFault(name) ? path.basename(dir) : name);
}

function differs(shipped: HookFolder, installed: HookFolder): boolean {
  if (realPath(shipped.dir) === realPath(installed.dir)) return false;
  const items = [shipped.manifestFile, shipped.handlerFile ?? ""].map((file) =>
    textFile(path.basename(file), readText(file) ?? ""),
  );
  const copied = relocate(items, shipped.dir, installed.dir).items;
  return items.some(({ name }, index) => {
    const texts = [items[index], copied[index]].map((item) => item && textOf(item));
    return !texts.includes(readText(path.join(installed.dir, name)));
  });
}

function obstacleOf(survey: Survey, hook: HookFolder): string | null {
  const sharer = survey.gatewayHooks.find(({ folder }) => folder.key === hook.key);
  if (refusalOf(hook.dir, hook.manifestFile)) return "Its `HOOK.md` is a link or cannot be read.";
  if (!hook.handlerFile) return `It has no ${codeList(HANDLER_NAMES, "or")}, so OpenClaw could not load it.`;
  if (sharer) return `The ${sharer.folder.root.source} hook ${code(sharer.id)} has its name or key already.`;
  return whyTaken(survey, placeToInstall(survey, hook));
}

export function describeShipped(survey: Survey, hook: HookFolder): ShippedHook {
  const found = survey.gatewayHooks.find(
    ({ folder }) => folder.name === hook.name && folder.root.source !== "bundled" && !folder.inCode,
  );
  return {
    name: hook.name,
    dir: hook.dir,
    events: hook.manifest.events,
    installed: found ? { id: found.id, differs: differs(hook, found.folder) } : null,
    obstacle: found ? null : obstacleOf(survey, hook),
  };
}
