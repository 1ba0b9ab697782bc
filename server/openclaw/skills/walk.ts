import { lstatSync } from "node:fs";
import path from "node:path";
import { isInside, listFolder, realPath, stat } from "@/server/files";
import type { SkillSkip } from "./folder";
import type { SkillRoot } from "./roots";

export interface Candidate {
  dir: string;
  skip?: SkillSkip;
}

export interface Walk {
  /** In OpenClaw's order, in which the last of a name wins. */
  candidates: Candidate[];
  visited: string[];
  /** `maxCandidatesPerRoot` cut the search short. */
  isCut: boolean;
  /** Second ways into a folder of skills. OpenClaw follows them, and this does not, since a loop multiplies them. */
  repeats: string[];
}

const MAX_DEPTH = 6;
/** For an extra or plugin folder that is not named `skills`. */
const SHALLOW_DEPTH = 2;

function hasSkillFile(dir: string): boolean {
  try {
    return lstatSync(path.join(dir, "SKILL.md"), { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

const entriesOf = (dir: string) => listFolder(dir).filter(({ name }) => !/^(\.|node_modules$)/.test(name));

function childrenOf(dir: string): string[] {
  return entriesOf(dir)
    .filter((it) => it.isDirectory() || (it.isSymbolicLink() && stat(path.join(dir, it.name))?.isDirectory()))
    .map(({ name }) => path.join(dir, name))
    .sort();
}

/** Whether a skill lies below `top`, outside the folder `except`. Links are not followed, but count as one there. */
function leadsToSkill(top: string, width: number, except?: string): boolean {
  const queue = [{ dir: top, depth: 0 }];
  let scans = width * MAX_DEPTH;
  for (const { dir, depth } of queue) {
    if (hasSkillFile(dir)) return true;
    if (depth >= MAX_DEPTH || scans-- <= 0) continue;
    const entries = entriesOf(dir).filter(({ name }) => path.join(dir, name) !== except);
    if (except && entries.some((it) => it.isSymbolicLink())) return true;
    const children = entries.filter((it) => it.isDirectory()).slice(0, width);
    queue.push(...children.map(({ name }) => ({ dir: path.join(dir, name), depth: depth + 1 })));
  }
  return false;
}

/** A checkout that keeps all its skills under `skills/` is read from there. */
function baseOf({ dir, source }: SkillRoot, width: number): string {
  const nested = path.join(dir, "skills");
  if (source === "workshop" || !stat(nested)?.isDirectory()) return dir;
  if (!hasSkillFile(dir) && leadsToSkill(dir, width, nested)) return dir;
  return leadsToSkill(nested, width) ? nested : dir;
}

/** Finds the folders that OpenClaw takes for skills. `linkTargets` are the real folders that links may lead into. */
export function walkRoot(root: SkillRoot, width: number, linkTargets: string[]): Walk {
  const { source } = root;
  if (source !== "workshop" && hasSkillFile(root.dir))
    return { candidates: [{ dir: root.dir }], visited: [root.dir], isCut: false, repeats: [] };
  const base = baseOf(root, width);
  if (base !== root.dir && hasSkillFile(base))
    return { candidates: [{ dir: base }], visited: [root.dir, base], isCut: false, repeats: [] };

  const takesTargets = ["workspace", "project", "extra", "plugin"].includes(source);
  const homes = [realPath(root.dir) ?? root.dir, ...(takesTargets ? linkTargets : [])];
  const escapes = (real: string) =>
    source !== "managed" && source !== "personal" && !homes.some((it) => isInside(it, real));
  const nested = path.join(base, "skills");
  const isShallow = (source === "extra" || source === "plugin") && path.basename(base) !== "skills";

  const walk: Walk = { candidates: [], visited: [root.dir], isCut: false, repeats: [] };
  const queue = [{ dir: base, depth: 0 }];
  const entered = new Set<string>();
  let scans = width * MAX_DEPTH;
  for (const { dir, depth } of queue) {
    walk.visited.push(dir);
    const isSkill = dir !== base && hasSkillFile(dir);
    const real = realPath(dir) ?? dir;
    if (escapes(real)) {
      if (isSkill) walk.candidates.push({ dir, skip: { why: "linked-outside" } });
    } else if (isSkill) {
      walk.candidates.push({ dir });
    } else if (entered.has(real)) {
      walk.repeats.push(dir);
    } else if (depth < (isShallow && !isInside(nested, dir) ? SHALLOW_DEPTH : MAX_DEPTH)) {
      entered.add(real);
      const miscased = listFolder(dir).find(({ name }) => name.toLowerCase() === "skill.md");
      if (miscased && dir !== base)
        walk.candidates.push({ dir, skip: { why: "miscased", name: miscased.name } });
      const children = childrenOf(dir);
      const taken = scans-- > 0 ? children.filter((child, index) => index < width || child === nested) : [];
      walk.isCut ||= taken.length < children.length;
      queue.push(...taken.map((child) => ({ dir: child, depth: child === nested ? 0 : depth + 1 })));
    }
  }
  walk.candidates.sort((a, b) => a.dir.localeCompare(b.dir));
  return walk;
}
