import path from "node:path";
import { worstFirst, type Problem } from "@/lib/problem";
import type { Skill, SkillReport } from "@/lib/skills";
import { realPath } from "@/server/files";
import { code, codeList } from "@/server/wording";
import type { WatchList } from "@/server/watcher";
import { missingProblems } from "../checks/requirements";
import type { Install } from "../install";
import { NEWEST } from "../releases/rules";
import type { Survey } from "../survey";
import { skillId, type Catalog } from "./catalog";
import { catalogProblems, entryProblems, metadataProblems, shadowProblem, skipProblem } from "./checks";
import type { SkillFolder } from "./folder";
import { describeShipped, scanSkill } from "./shipped-hooks";
import { problemsFirst, skillOf, skillRequirements, statusByFiles } from "./status";
import type { SkillStatus, StatusAnswer } from "./status";

type Judgement = Partial<Skill> & Pick<Skill, "problems">;

const realFile = (file: string) => realPath(file) ?? file;

const lagging = (summary: string): Problem => ({
  code: "skill-gateway-behind",
  severity: "info",
  summary,
  message:
    "The gateway's answer differs from the files, and it is the one that counts. If that lasts, see whether it has taken up the config, or restart it.",
});

/** `heard` is the gateway's word on this very file. */
function judgeInForce(catalog: Catalog, folder: SkillFolder, heard: SkillStatus | undefined): Judgement {
  const { install, settings } = catalog;
  const entry = settings.entries.get(folder.key);
  const requirements = skillRequirements(catalog, folder, heard);
  const { verdict } = skillOf(heard ?? statusByFiles(catalog, folder), install.mask);
  const isOff = entry?.enabled === false;
  if (heard && heard.disabled !== isOff) {
    const problem = lagging(`The gateway still has it ${isOff ? "on" : "off"}`);
    return { problems: [problem], reason: problem.summary };
  }
  const problems = [
    ...(verdict === "missing" ? missingProblems({ folder, requirements, entry }, install, "skill") : []),
    ...(isOff ? [] : [...metadataProblems(catalog, folder), ...entryProblems(catalog, folder)]),
  ];
  if (verdict !== "ready") return { problems };
  if (requirements.satisfied && !requirements.eligible) {
    const reason = `OpenClaw lists it as ready, but loads it only if \`os\` has exactly ${code(process.platform)}`;
    return { problems, verdict: "missing", reason };
  }
  if (heard) return { problems };
  return requirements.unknown.length > 0
    ? { problems, verdict: "unknown", reason: `Only the gateway knows ${codeList(requirements.unknown)}` }
    : { problems, verdict: "eligible", reason: "The files meet all that it needs" };
}

function judge(catalog: Catalog, folder: SkillFolder, listed: Map<string, SkillStatus> | null): Judgement {
  const heard = listed?.get(realFile(folder.manifestFile));
  const winner = catalog.winners.get(folder.name) ?? folder;
  const lost = (verdict: Skill["verdict"], problem: Problem, locked: string | null): Judgement => ({
    verdict,
    reason: problem.summary,
    problems: [problem],
    locked,
  });
  if (folder.skip)
    return lost("skipped", skipProblem(catalog, folder, folder.skip), "OpenClaw does not find this skill.");
  if (winner !== folder) {
    const locked = "Another skill of this name is in force, and has the switch.";
    if (heard) return { problems: [lagging("The gateway still uses this one")], locked };
    return lost("shadowed", shadowProblem(catalog, folder, winner), locked);
  }
  if (listed && !heard) return lost("unknown", lagging("The gateway does not list it"), null);
  return judgeInForce(catalog, folder, heard);
}

function describe(
  survey: Survey,
  catalog: Catalog,
  folder: SkillFolder,
  listed: Map<string, SkillStatus> | null,
) {
  const { install, settings, folders } = catalog;
  const { root, name, key } = folder;
  const status = listed?.get(realFile(folder.manifestFile)) ?? statusByFiles(catalog, folder);
  const entry = settings.entries.get(key);
  const isChosen = (entry && entry.enabled !== false) || settings.agentList?.names.includes(name);
  const rivals = folder.skip ? [] : folders.filter((it) => it.name === name && !it.skip);
  const scan = scanSkill(folder, install);
  const skill: Skill = {
    ...skillOf(status, install.mask),
    id: skillId(catalog, folder),
    source: root.source,
    pluginId: root.pluginId ?? null,
    stock: root.shipped === true && !(isChosen && catalog.winners.get(name) === folder),
    file: folder.manifestFile,
    on: entry?.enabled !== false,
    locked: null,
    rivals: (rivals.length > 1 ? rivals : []).map((it) => ({
      id: skillId(catalog, it),
      source: it.root.source,
      dir: it.dir,
    })),
    hooks: scan.folders.map((hook) => describeShipped(survey, hook)),
    ...judge(catalog, folder, listed),
  };
  // Most bundled skills lack some program, which is no fault until someone asks for them.
  const problems = skill.problems.map((it): Problem => (skill.stock ? { ...it, severity: "info" } : it));
  const lacksHook = skill.on && !skill.locked && skill.hooks.some(({ installed }) => !installed);
  const isTroubled = problems.some(({ severity }) => severity !== "info") || skill.verdict === "missing";
  return {
    skill: {
      ...skill,
      problems: worstFirst(problems),
      needsAttention: lacksHook || (isTroubled && !skill.stock),
    },
    visited: scan.visited,
  };
}

function basisOf(answer: StatusAnswer | null, { rules }: Install): string {
  if (answer?.ok) return "Verdicts are the running gateway's.";
  return [
    answer?.reason,
    "Verdicts come from files and this shell's PATH, and skills on other nodes are unknown.",
    !rules.skillSearchKnown &&
      `Folders are searched as ${NEWEST.release} does, and this release may find fewer skills.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function watchListOf({ install, folders, visited }: Catalog, inSkills: string[]): WatchList {
  const pathDirs = (install.host.env.PATH ?? "").split(path.delimiter).filter((dir) => path.isAbsolute(dir));
  const programs = folders.flatMap(({ manifest: { requires } }) => [...requires.bins, ...requires.anyBins]);
  return {
    dirs: [...visited, ...inSkills],
    files: [...new Set(programs)].flatMap((name) => pathDirs.map((dir) => path.join(dir, name))),
  };
}

/** An agent's skills, judged. The gateway's `answer` replaces the files' where it has given one. */
export function reportSkills(survey: Survey, catalog: Catalog, answer: StatusAnswer | null) {
  const { install, agent, folders, roots } = catalog;
  const heard = answer?.ok ? answer.value.skills : null;
  const listed = heard && new Map(heard.map((status) => [realFile(status.filePath), status]));
  const described = folders.map((folder) => describe(survey, catalog, folder, listed));

  const onDisk = new Set(folders.flatMap(({ skip, manifestFile }) => (skip ? [] : realFile(manifestFile))));
  const adopted = [...(listed ?? [])]
    .filter(([file]) => !onDisk.has(file))
    .map(([, status]) => ({ ...skillOf(status, install.mask), id: `${status.name}@gateway` }));

  const report: SkillReport = {
    agent: agent.id,
    agents: install.roster.agents.map(({ id }) => id),
    basis: install.mask(basisOf(answer, install)),
    skills: problemsFirst([...described.map(({ skill }) => skill), ...adopted]),
    problems: worstFirst(
      catalogProblems(
        catalog,
        adopted.map(({ name }) => name),
      ),
    ),
    roots: roots.map((root) => ({
      source: root.source,
      dir: root.dir,
      skills: folders.filter((it) => it.root === root && !it.skip).length,
    })),
  };
  return {
    report,
    places: watchListOf(
      catalog,
      described.flatMap(({ visited }) => visited),
    ),
  };
}
