import path from "node:path";
import type { Problem } from "@/lib/problem";
import { SKILL_SOURCES } from "@/lib/skills";
import { stat } from "@/server/files";
import { showPath } from "@/server/host";
import { code, codeList, didYouMean } from "@/server/wording";
import { inManifest } from "../checks/check";
import { REFUSALS } from "../checks/found";
import { describeIssue } from "../config/schema";
import { showKey } from "../config/tree";
import type { DelimiterFault } from "../hook-md/split";
import type { Catalog } from "./catalog";
import { skillKey } from "./config";
import { whyWithheld } from "./env";
import type { SkillFolder, SkillSkip } from "./folder";

const DELIMITER_FAULTS: Record<DelimiterFault, string> = {
  absent: "has no frontmatter. Begin it with `name` and `description` between two `---` lines",
  late: "has something above its first `---`, so its frontmatter is not read. Remove that",
  tagged: "has more than `---` on its first line. Leave only the three dashes there",
  unclosed: "has no `---` line that closes its frontmatter. Add one",
  "byte-order-mark": "begins with a byte order mark, which this release cannot read. Save it without one",
  "not-utf8": "is not saved as UTF-8. Save it again with that encoding",
};

function frontmatterFault({
  manifest: { written },
}: SkillFolder): [summary: string, fault: string, line?: number] {
  const { delimiterFault, yamlFault, tooLong } = written;
  if (delimiterFault)
    return ["Its frontmatter is not read", DELIMITER_FAULTS[delimiterFault.fault], delimiterFault.line];
  if (yamlFault)
    return [
      "Its frontmatter is not valid YAML",
      `is not valid YAML (${yamlFault.reason}). Correct it`,
      yamlFault.line,
    ];
  if (tooLong)
    return [
      "Its frontmatter is too long to check",
      "has over 32 KB of frontmatter, which Hookscope does not read. OpenClaw may",
    ];
  return ["It has no description", "has no `description`, which OpenClaw requires of a skill. Add one"];
}

export function skipProblem({ install, settings }: Catalog, folder: SkillFolder, skip: SkillSkip): Problem {
  const dir = showPath(install.host, folder.dir);
  const problem = (code: string, summary: string, message: string, line?: number): Problem => ({
    code,
    severity: "error",
    summary,
    message: install.mask(message),
    place: { file: folder.manifestFile, line },
  });
  switch (skip.why) {
    case "linked-outside":
      return problem(
        "skill-linked-outside",
        "It links out of its folder",
        `${dir} is a link that leads out of ${showPath(install.host, folder.root.dir)}, so OpenClaw skips it. Copy it in, or add its target to \`skills.load.allowSymlinkTargets\`.`,
      );
    case "miscased":
      return problem(
        "skill-file",
        "It has no `SKILL.md`",
        `Rename ${code(skip.name)} in ${dir} to \`SKILL.md\`.`,
      );
    case "refused": {
      const fault =
        skip.refusal === "too-large"
          ? `is over ${settings.limits.maxSkillFileBytes} bytes. Shorten it, or raise \`skills.limits.maxSkillFileBytes\``
          : REFUSALS[skip.refusal].replace("hook's", "skill's");
      return problem("skill-file", "Its `SKILL.md` is refused", `\`SKILL.md\` in ${dir} ${fault}.`);
    }
    case "frontmatter": {
      const [summary, fault, line] = frontmatterFault(folder);
      return problem("skill-frontmatter", summary, `\`SKILL.md\` in ${dir} ${fault}.`, line);
    }
  }
}

export function metadataProblems({ install }: Catalog, folder: SkillFolder): Problem[] {
  const { metadataFault } = folder.manifest.written;
  if (!metadataFault) return [];
  return [
    {
      code: "skill-metadata",
      severity: "warning",
      summary: "Its `metadata` is ignored",
      message: install.mask(
        `\`metadata\` is not valid JSON5 (${metadataFault}), so OpenClaw sees none of the skill's requirements. Correct it.`,
      ),
      place: inManifest(folder, "metadata"),
    },
  ];
}

/** What the entry sets in vain. OpenClaw counts such a variable as meeting a requirement all the same. */
export function entryProblems(catalog: Catalog, folder: SkillFolder): Problem[] {
  const { install, settings } = catalog;
  const { key, primaryEnv } = folder;
  const { env = {}, apiKey } = settings.entries.get(key) ?? {};
  const given = new Map(Object.keys(env).map((name) => [name, skillKey(key, "env", name)]));
  if (apiKey && primaryEnv && !given.has(primaryEnv)) given.set(primaryEnv, skillKey(key, "apiKey"));

  const problems = [...given].flatMap(([name, keys]): Problem[] => {
    const place = install.config.placeOf(keys);
    const outer = install.config.host.env[name];
    const dotenv = showPath(install.host, install.paths.dotenvFile);
    if (outer !== undefined) {
      const written = env[name] ?? apiKey;
      if (outer === written) return [];
      const message = `${code(name)} is set for the whole gateway as well, and a skill's entry never replaces that. Remove one of the two.`;
      const summary = `The entry's ${code(name)} is not used`;
      return [{ code: "skill-env-overridden", severity: "warning", summary, message, place }];
    }
    const why = whyWithheld(folder, name);
    if (!why) return [];
    const message = `${why}, so ${code(name)} is not set during a run. Put it in ${dotenv} and restart the gateway.`;
    const summary = `${code(name)} does not reach it`;
    return [{ code: "skill-env-withheld", severity: "warning", summary, message, place }];
  });
  if (apiKey && !primaryEnv) {
    problems.push({
      code: "skill-env-withheld",
      severity: "warning",
      summary: "Its `apiKey` is not used",
      message:
        "The skill names no `primaryEnv`, so no variable carries its `apiKey`. Set the variable by name.",
      place: install.config.placeOf(skillKey(key, "apiKey")),
    });
  }
  return problems;
}

export function shadowProblem({ install }: Catalog, folder: SkillFolder, winner: SkillFolder): Problem {
  const source = SKILL_SOURCES[winner.root.source].toLowerCase();
  return {
    code: "skill-shadowed",
    // Overriding what comes with OpenClaw or a plugin is how people customise it.
    severity: folder.root.shipped || folder.root.pluginId ? "info" : "warning",
    summary: `The ${source} skill of this name wins`,
    message: `The skill in ${showPath(install.host, winner.dir)} has the same name and a higher precedence, so the agent never sees this one. To have both, rename one.`,
    place: inManifest(folder, "name", "name"),
  };
}

/** What belongs to no one skill. `known` has the names and keys that only the gateway lists. */
export function catalogProblems(catalog: Catalog, known: string[]): Problem[] {
  const { install, settings, overflows, repeats, roots, folders, agent } = catalog;
  const show = (dir: string) => showPath(install.host, dir);
  const problems: Problem[] = overflows.map(({ root, limit }) => ({
    code: "skill-limit",
    severity: "warning",
    summary: "Some skills are past a limit",
    message: `${show(root.dir)} holds more than ${code(`skills.limits.${limit}`)} lets through (${settings.limits[limit]}), and OpenClaw drops the last by name. Raise the limit, or move some out.`,
  }));
  for (const dir of repeats) {
    problems.push({
      code: "skill-link-loop",
      severity: "warning",
      summary: "A link leads to the same skills again",
      message: `${show(dir)} is a second way into a folder of skills. OpenClaw reads them again by it and counts each repeat against \`skills.limits\`, so it may drop some. Remove the link.`,
    });
  }
  for (const { dir } of roots.filter(({ source, dir }) => source === "extra" && !stat(dir)?.isDirectory())) {
    problems.push({
      code: "skill-dir-missing",
      severity: "warning",
      summary: "An extra folder is missing",
      message: `${show(dir)} is in \`skills.load.extraDirs\`, but is not a folder. Correct the path, or remove it.`,
      place: install.config.placeOf(["skills", "load", "extraDirs"]),
    });
  }
  if (settings.fault) {
    const { path: at, fault } = describeIssue(settings.fault);
    const keys = at.map(String);
    problems.push({
      code: "skill-config",
      severity: "error",
      summary: "OpenClaw refuses the skill settings",
      message: `${showKey(keys)} ${fault}. Until then, skills are shown as if the config said nothing of them.`,
      place: install.config.placeOf(keys),
    });
  }
  if (!roots.some(({ source }) => source === "bundled")) {
    problems.push({
      code: "skill-bundled-unknown",
      severity: "info",
      summary: "The bundled skills were not found",
      message: "OpenClaw's package is not on PATH. Set `HOOKSCOPE_OPENCLAW` to its folder to read them.",
    });
    return problems;
  }
  const names = [...folders.flatMap(({ name, dir }) => [name, path.basename(dir)]), ...known];
  const { agentList } = settings;
  const unknown = agentList?.isOwn ? agentList.names.filter((name) => !names.includes(name)) : [];
  if (unknown[0]) {
    problems.push({
      code: "skill-unknown",
      severity: "warning",
      summary: "The agent's list names an unknown skill",
      message: `The \`skills\` of agent ${code(agent.id)} has ${codeList(unknown)}, which it finds nowhere.${didYouMean(unknown[0], names)}`,
    });
  }
  return problems;
}
