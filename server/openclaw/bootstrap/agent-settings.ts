import { existsSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import type { Limit } from "@/lib/bootstrap";
import { realPath } from "@/server/files";
import { normalizeAgentId, type Agent } from "../agents";
import type { Settings } from "../config/schema";
import { showKey, type KeyPath } from "../config/tree";
import type { Install } from "../install";
import { readStateDb } from "../state-db";

const DEFAULT_LIMITS = { bootstrapMaxChars: 20_000, bootstrapTotalMaxChars: 60_000 };

/** The agent's own value if it has one, else that in `agents.defaults`. */
export function agentSetting<T>({ agents }: Settings, agent: Agent, name: string, schema: z.ZodType<T>) {
  const declared = agents?.entries
    ? Object.entries(agents.entries).map(([id, values]) => ({ id, at: ["entries", id], values }))
    : (agents?.list ?? []).map((values, index) => ({ id: values.id, at: ["list", index], values }));
  const layers: { at: KeyPath; values?: Record<string, unknown> }[] = [
    ...declared.filter(({ id }) => normalizeAgentId(id) === agent.id),
    { at: ["defaults"], values: agents?.defaults },
  ];
  return layers
    .flatMap(({ at, values }) => {
      const { success, data } = schema.safeParse(values?.[name]);
      return success ? [{ value: data, key: showKey(["agents", ...at, name]) }] : [];
    })
    .at(0);
}

export function limitOf(settings: Settings, agent: Agent, name: keyof typeof DEFAULT_LIMITS): Limit {
  const set = agentSetting(settings, agent, name, z.int().positive());
  return { characters: set?.value ?? DEFAULT_LIMITS[name], key: set?.key ?? null };
}

async function isRecordedAsSetUp(stateFile: string, workspace: string): Promise<boolean> {
  if (!existsSync(stateFile)) return false;
  const query = "select 1 from workspace_setup_state where workspace_path = ? and setup_completed_at <> ''";
  const key = (realPath(workspace) ?? workspace).normalize();
  // OpenClaw too takes a record that it cannot read for none.
  return readStateDb(stateFile, (firstRow) => firstRow(query, key) !== undefined).catch(() => false);
}

export interface Setup {
  /** The workspace's own BOOTSTRAP.md still counts. */
  isOpen: boolean;
  /** The files that OpenClaw will write from its templates at the agent's next turn. */
  starterFiles: string[];
}

export async function readSetup({ config, state }: Install, { workspace }: Agent): Promise<Setup> {
  const isDone = await isRecordedAsSetUp(state.file, workspace);
  if (config.settings.agents?.defaults?.skipBootstrap === true) return { isOpen: !isDone, starterFiles: [] };
  const has = (name: string) => existsSync(path.join(workspace, name));
  const declined = z
    .array(z.string())
    .catch([])
    .parse(config.settings.agents?.defaults?.skipOptionalBootstrapFiles);
  const optional = isDone
    ? []
    : ["SOUL.md", "IDENTITY.md", "USER.md"].filter((name) => !declined.includes(name));
  return {
    isOpen: !isDone && has("BOOTSTRAP.md"),
    starterFiles: ["AGENTS.md", ...optional].filter((name) => !has(name)),
  };
}
