import path from "node:path";
import * as z from "zod";
import { SKILL_SOURCES, type Skill, type SkillSource } from "@/lib/skills";
import type { Mask } from "@/server/mask";
import { code, codeList } from "@/server/wording";
import type { Answer, Rpc } from "../gateway/rpc";
import type { Requirements } from "../gateway/types";
import { checkRequirements, type RequirementStatus } from "../requirements";
import type { Catalog } from "./catalog";
import type { SkillFolder } from "./folder";

const names = z.array(z.string()).default([]);
const requirements = z.object({ bins: names, anyBins: names, env: names, config: names, os: names });

const skillStatus = z.object({
  name: z.string(),
  description: z.string(),
  source: z.string(),
  filePath: z.string(),
  skillKey: z.string(),
  emoji: z.string().optional(),
  disabled: z.boolean(),
  blockedByAllowlist: z.boolean(),
  blockedByAgentFilter: z.boolean().default(false),
  requirements,
  missing: requirements,
});

const reply = z.object({ agentId: z.string().optional(), skills: z.array(skillStatus) });

/** How a skill stands, in the gateway's own terms. */
export type SkillStatus = z.infer<typeof skillStatus>;
export type StatusAnswer = Answer<z.infer<typeof reply>>;

export function askSkills(rpc: Rpc, agentId: string | undefined): Promise<StatusAnswer> {
  return rpc.ask("skills.status", agentId ? { agentId } : {}, reply);
}

/** OpenClaw's names for the sources. It calls a plugin's folder an extra one. */
const WIRE_NAMES: Record<SkillSource, string> = {
  workspace: "openclaw-workspace",
  project: "agents-skills-project",
  personal: "agents-skills-personal",
  managed: "openclaw-managed",
  workshop: "openclaw-workshop",
  bundled: "openclaw-bundled",
  custodian: "openclaw-custodian",
  extra: "openclaw-extra",
  plugin: "openclaw-extra",
  other: "",
};

function sourceOf({ source, filePath }: SkillStatus): SkillSource {
  if (path.basename(path.join(filePath, "..", "..")) === "plugin-skills") return "plugin";
  return (Object.keys(WIRE_NAMES) as SkillSource[]).find((it) => WIRE_NAMES[it] === source) ?? "other";
}

const isBundled = (source: SkillSource) => source === "bundled" || source === "custodian";

/** The hooks' checks, with the entry's `apiKey` standing for the skill's `primaryEnv`. */
export function skillRequirements(
  { install, settings }: Catalog,
  { key, manifest, primaryEnv }: SkillFolder,
  heard?: SkillStatus,
): RequirementStatus {
  const { env, apiKey = "" } = settings.entries.get(key) ?? {};
  const hasKey = primaryEnv && (typeof apiKey !== "string" || apiKey.trim());
  return checkRequirements(
    manifest,
    { env: hasKey ? { ...env, [primaryEnv]: "set" } : env },
    install.config,
    heard,
  );
}

/** What the gateway would say of a skill, worked out from files. */
export function statusByFiles(catalog: Catalog, folder: SkillFolder): SkillStatus {
  const { entries, allowBundled, agentList } = catalog.settings;
  const { name, key, manifest, root } = folder;
  const isAllowed = allowBundled.length === 0 || allowBundled.includes(key) || allowBundled.includes(name);
  return {
    name,
    description: manifest.description,
    source: WIRE_NAMES[root.source],
    filePath: folder.manifestFile,
    skillKey: key,
    emoji: manifest.emoji,
    disabled: entries.get(key)?.enabled === false,
    blockedByAllowlist: isBundled(root.source) && !isAllowed,
    blockedByAgentFilter: agentList !== null && !agentList.names.includes(name),
    requirements: manifest.requires,
    missing: skillRequirements(catalog, folder).missingByFiles,
  };
}

function needsOf({ os, bins, anyBins, env, config }: Requirements): string | null {
  if (os.length > 0) return `It runs only on ${codeList(os, "or")}`;
  const needs = [...bins, ...env, ...config].map(code);
  if (anyBins.length > 0) needs.push(codeList(anyBins, "or"));
  return needs.length > 0 ? `It needs ${needs.join(", ")}` : null;
}

function verdictOf(status: SkillStatus): Pick<Skill, "verdict" | "reason"> {
  if (status.disabled) return { verdict: "off", reason: "Its entry turns it off" };
  if (status.blockedByAllowlist)
    return { verdict: "excluded", reason: "`skills.allowBundled` leaves it out" };
  if (status.blockedByAgentFilter)
    return { verdict: "excluded", reason: "The agent's `skills` list leaves it out" };
  const needs = needsOf(status.missing);
  if (!needs) return { verdict: "ready", reason: "The agent can use it" };
  return { verdict: status.missing.os.length > 0 ? "excluded" : "missing", reason: needs };
}

function listRequirements({ requirements, missing }: SkillStatus): Skill["requirements"] {
  const each = (kind: string, of: keyof Requirements) =>
    requirements[of].map((name) => ({ kind, name, met: !missing[of].includes(name) }));
  const oneOf = (kind: string, of: keyof Requirements) =>
    requirements[of].length > 0
      ? [{ kind, name: requirements[of].join(" or "), met: missing[of].length === 0 }]
      : [];
  return [
    ...oneOf("System", "os"),
    ...each("Program", "bins"),
    ...oneOf("Program", "anyBins"),
    ...each("Variable", "env"),
    ...each("Config", "config"),
  ];
}

/** As much of a skill as its status tells. This needs no files. */
export function skillOf(status: SkillStatus, mask: Mask): Skill {
  const source = sourceOf(status);
  const standing = verdictOf(status);
  const stock = isBundled(source);
  return {
    id: status.name,
    name: status.name,
    key: status.skillKey,
    description: mask(status.description),
    emoji: status.emoji ?? null,
    source,
    pluginId: null,
    stock,
    file: status.filePath,
    on: !status.disabled,
    locked: "Only the gateway knows this skill, so Hookscope cannot change it.",
    ...standing,
    needsAttention: standing.verdict === "missing" && !stock,
    requirements: listRequirements(status),
    rivals: [],
    hooks: [],
    problems: [],
  };
}

export function problemsFirst(skills: Skill[]): Skill[] {
  const rank = ({ source }: Skill) => Object.keys(SKILL_SOURCES).indexOf(source);
  return skills.toSorted(
    (a, b) =>
      Number(b.needsAttention) - Number(a.needsAttention) ||
      a.name.localeCompare(b.name) ||
      rank(a) - rank(b),
  );
}
