import type { HookFiles, Tone } from "./hook";
import { fold } from "./hook-list";
import type { Problem } from "./problem";
import type { Variable } from "./settings";

/** Where a skill can come from, highest precedence first. */
export const SKILL_SOURCES = {
  workspace: "Workspace",
  project: "Workspace .agents",
  personal: "Personal .agents",
  managed: "Managed",
  workshop: "Workshop",
  bundled: "Bundled",
  custodian: "Custodian",
  plugin: "Plugin",
  extra: "Extra folder",
  other: "Known to the gateway",
} as const;

export type SkillSource = keyof typeof SKILL_SOURCES;

export const SKILL_VERDICTS = {
  ready: { label: "Ready", tone: "good" },
  eligible: { label: "Will be ready", tone: "expected" },
  unknown: { label: "Unknown", tone: "off" },
  missing: { label: "Needs setup", tone: "warning" },
  off: { label: "Off", tone: "off" },
  excluded: { label: "Excluded", tone: "off" },
  shadowed: { label: "Shadowed", tone: "off" },
  skipped: { label: "Not found", tone: "bad" },
} as const satisfies Record<string, { label: string; tone: Tone }>;

export type SkillVerdict = keyof typeof SKILL_VERDICTS;

/** A hook inside a skill's folder, where OpenClaw does not look for one. */
export interface ShippedHook {
  name: string;
  dir: string;
  events: string[];
  /** The hook of this name that OpenClaw does find. `differs` if its HOOK.md or handler is not the skill's. */
  installed: { id: string; differs: boolean } | null;
  /** Why it cannot be installed, if it is not and cannot. */
  obstacle: string | null;
}

export interface Skill {
  /** Its name, unless another skill holds that. */
  id: string;
  name: string;
  /** Where its settings live under `skills.entries`. */
  key: string;
  description: string;
  emoji: string | null;
  source: SkillSource;
  pluginId: string | null;
  /** It came with OpenClaw, and the config says nothing for it. */
  stock: boolean;
  file: string;
  on: boolean;
  /** Why its switch cannot be used. */
  locked: string | null;
  verdict: SkillVerdict;
  reason: string;
  needsAttention: boolean;
  requirements: { kind: string; name: string; met: boolean }[];
  /** Every skill of this name, the one in force first. Empty if it has no rival. */
  rivals: { id: string; source: SkillSource; dir: string }[];
  hooks: ShippedHook[];
  problems: Problem[];
}

export interface SkillReport {
  agent: string | null;
  agents: string[];
  /** In a sentence, where the verdicts come from and what is then unknown. */
  basis: string;
  /** Problems first. */
  skills: Skill[];
  problems: Problem[];
  /** The folders that are read, highest precedence first. */
  roots: { source: SkillSource; dir: string; skills: number }[];
}

export interface SkillDetail {
  document: HookFiles["document"];
  /** Null for a skill that has no settings of its own here. */
  settings: {
    variables: Variable[];
    /** The variable that `apiKey` stands for. */
    primaryEnv: string | null;
    /** Never the value. `reference` is a whole `${VAR}`, or the kind of a secret reference. */
    apiKey: { reference: string | null } | null;
  } | null;
}

export const isUsable = ({ verdict }: Skill) => verdict === "ready" || verdict === "eligible";

export const SKILL_FILTER_IDS = ["all", "attention", "ready", "off", "hooks"] as const;

export const SKILL_FILTERS: Record<
  (typeof SKILL_FILTER_IDS)[number],
  { label: string; admits: (skill: Skill) => boolean }
> = {
  all: { label: "All", admits: () => true },
  attention: { label: "Needs attention", admits: (skill) => skill.needsAttention },
  ready: { label: "Ready", admits: isUsable },
  off: { label: "Off", admits: (skill) => !skill.on },
  hooks: { label: "With a hook", admits: (skill) => skill.hooks.length > 0 },
};

export function sourceLabel({ source, pluginId }: Pick<Skill, "source" | "pluginId">): string {
  return pluginId ? `Plugin ${pluginId}` : SKILL_SOURCES[source];
}

/** The skills that have every word, in their name, description, source, needs or hooks. */
export function searchSkills(skills: Skill[], search: string): Skill[] {
  const words = fold(search).split(/\s+/);
  return skills.filter((skill) => {
    const parts = [...skill.requirements, ...skill.hooks].map(({ name }) => name);
    const text = fold([skill.name, skill.key, skill.description, sourceLabel(skill), ...parts].join("\n"));
    return words.every((word) => text.includes(word));
  });
}
