import * as z from "zod";
import { normalizeAgentId } from "../agents";
import type { Config } from "../config/read";

// Apart from the config's main schema, so that reading hooks pays nothing for skills.

const names = z.array(z.string()).transform((all) => all.map((it) => it.trim()).filter(Boolean));
const limit = (fallback: number) => z.number().int().min(0).default(fallback);

const entry = z.strictObject({
  enabled: z.boolean().optional(),
  apiKey: z.union([z.string(), z.looseObject({ source: z.string() })]).optional(),
  env: z.record(z.string(), z.string()).optional(),
  config: z.record(z.string(), z.unknown()).optional(),
});

const agent = z.object({ skills: names.optional(), agentDir: z.string().optional() });

const schema = z.object({
  skills: z
    .object({
      allowBundled: names.default([]),
      load: z.object({ extraDirs: names.default([]), allowSymlinkTargets: names.default([]) }).prefault({}),
      limits: z
        .object({
          maxCandidatesPerRoot: limit(300),
          maxSkillsLoadedPerSource: limit(200),
          maxSkillFileBytes: limit(256_000),
        })
        .prefault({}),
      entries: z.record(z.string(), entry).default({}),
    })
    .prefault({}),
  agents: z
    .object({
      defaults: agent.optional(),
      entries: z.record(z.string(), agent).optional(),
      list: z.array(agent.extend({ id: z.string() })).default([]),
    })
    .prefault({}),
});

export type SkillEntry = z.infer<typeof entry>;
export type Limits = z.infer<typeof schema>["skills"]["limits"];

export interface SkillSettings {
  allowBundled: string[];
  extraDirs: string[];
  allowSymlinkTargets: string[];
  limits: Limits;
  entries: Map<string, SkillEntry>;
  /** The only skills that the agent gets, and whose list that is. */
  agentList: { names: string[]; isOwn: boolean } | null;
  agentDir: string | undefined;
  /** What makes OpenClaw refuse the config. The rest is then the defaults. */
  fault: z.core.$ZodIssue | undefined;
}

export const skillKey = (key: string, ...rest: string[]) => ["skills", "entries", key, ...rest];

export function readSkillSettings({ settings }: Config, agentId: string): SkillSettings {
  const { data, error } = schema.safeParse(settings);
  const { skills, agents } = data ?? schema.parse({});
  const declared = agents.entries
    ? Object.entries(agents.entries).map(([id, it]) => ({ ...it, id }))
    : agents.list;
  const own = declared.find(({ id }) => normalizeAgentId(id) === agentId);
  const list = own?.skills ?? agents.defaults?.skills;
  return {
    allowBundled: skills.allowBundled,
    ...skills.load,
    limits: skills.limits,
    entries: new Map(Object.entries(skills.entries)),
    agentList: list ? { names: list, isOwn: own?.skills !== undefined } : null,
    agentDir: own?.agentDir?.trim() || undefined,
    fault: error?.issues[0],
  };
}
