import { Failure } from "@/server/errors";
import { realPath } from "@/server/files";
import { hashOf } from "@/server/hash";
import type { Agent } from "../agents";
import { resolvePath } from "../host";
import type { Install } from "../install";
import { readSkillSettings, type Limits, type SkillSettings } from "./config";
import { readSkillFolder, type SkillFolder } from "./folder";
import { skillRoots, type SkillRoot } from "./roots";
import { walkRoot } from "./walk";

/** One agent's skills, as the files show them. */
export interface Catalog {
  install: Install;
  agent: Agent;
  settings: SkillSettings;
  roots: SkillRoot[];
  /** Highest precedence first, with those that OpenClaw skips. */
  folders: SkillFolder[];
  /** The one in force, by name. */
  winners: Map<string, SkillFolder>;
  /** The roots that hold more than a limit lets through. */
  overflows: { root: SkillRoot; limit: keyof Limits }[];
  /** For each root that has one, a second way into a folder that was read already. */
  repeats: string[];
  visited: string[];
}

/** With no agent, as where the config names no default, it is the first one's. */
export function readCatalog(install: Install, chosen: Agent | null): Catalog {
  const { roster, config } = install;
  const agent = chosen ?? roster.agents[0] ?? { id: "main", workspace: roster.gatewayWorkspace };
  const settings = readSkillSettings(config, agent.id);
  const { maxCandidatesPerRoot, maxSkillsLoadedPerSource, maxSkillFileBytes } = settings.limits;
  const linkTargets = settings.allowSymlinkTargets.flatMap(
    (it) => realPath(resolvePath(config.host, it)) ?? [],
  );
  const reading = { maxBytes: maxSkillFileBytes, rules: install.rules };
  const roots = skillRoots(install, agent, settings);
  const overflows: Catalog["overflows"] = [];
  const repeats: string[] = [];
  const visited: string[] = [];

  function readRoot(root: SkillRoot): SkillFolder[] {
    const walk = walkRoot(root, maxCandidatesPerRoot, linkTargets);
    const found = walk.candidates.map(({ dir, skip }) => readSkillFolder(dir, root, reading, skip));
    const excess = new Set(found.filter(({ skip }) => !skip).slice(maxSkillsLoadedPerSource));
    if (walk.isCut) overflows.push({ root, limit: "maxCandidatesPerRoot" });
    if (excess.size > 0) overflows.push({ root, limit: "maxSkillsLoadedPerSource" });
    repeats.push(...walk.repeats.slice(0, 1));
    visited.push(...(root.shipped ? [root.dir] : walk.visited));
    return found.filter((folder) => !excess.has(folder)).reverse();
  }

  // A skill that is reached by two ways is one skill, and a way that fails does not count against it.
  const all = roots.flatMap(readRoot);
  const byPlace = new Map<string, SkillFolder>();
  for (const folder of [...all.filter(({ skip }) => !skip), ...all.filter(({ skip }) => skip)]) {
    const place = realPath(folder.dir) ?? folder.dir;
    if (!byPlace.has(place)) byPlace.set(place, folder);
  }
  const folders = [...byPlace.values()];
  const winners = new Map(folders.toReversed().flatMap((it) => (it.skip ? [] : [[it.name, it] as const])));
  return { install, agent, settings, roots, folders, winners, overflows, repeats, visited };
}

export function skillId({ winners }: Catalog, folder: SkillFolder): string {
  if (winners.get(folder.name) === folder) return folder.name;
  return `${folder.name}@${hashOf(folder.dir, 6)}`;
}

export function findSkill(catalog: Catalog, id: string): SkillFolder {
  const found = catalog.folders.find((folder) => skillId(catalog, folder) === id);
  if (!found) throw new Failure("not-found", `This machine's files have no skill named \`${id}\`.`);
  return found;
}
