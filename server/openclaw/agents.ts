import path from "node:path";
import type { Config } from "./config/read";
import { resolvePath } from "./host";
import type { Paths } from "./locate";

export interface Agent {
  id: string;
  workspace: string;
}

export interface Roster {
  agents: Agent[];
  /** The agent that OpenClaw's own list shows when none is named. Where it would refuse to choose, null. */
  listedByDefault: Agent | null;
  /** The one workspace whose hooks the gateway loads. It need not be any agent's. */
  gatewayWorkspace: string;
}

export function normalizeAgentId(given: string): string {
  const id = given.trim().toLowerCase();
  if (/^[a-z0-9][a-z0-9_-]{0,63}$/.test(id)) return id;
  return (
    id
      .replace(/[^a-z0-9_-]+/g, "-")
      .replace(/^-+|(?<!-)-+$/g, "")
      .slice(0, 64) || "main"
  );
}

export function readRoster({ settings, host, followed: { rules } }: Config, paths: Paths): Roster {
  const { ownership, defaults, entries, list = [] } = settings.agents ?? {};
  const written = entries ? Object.entries(entries).map(([id, entry]) => ({ ...entry, id })) : list;
  const declared = written.length > 0 ? written : [{ id: "main" }];

  const resolve = (given: string | undefined) => (given?.trim() ? resolvePath(host, given) : undefined);
  const shared = resolve(defaults?.workspace);
  const inherited = shared ?? paths.defaultWorkspace;
  const marked = declared.length === 1 ? 0 : ownership ? -1 : declared.findIndex((agent) => agent.default);
  const owner = rules.firstAgentIsDefault ? Math.max(marked, 0) : marked;
  // In an old-style list with no default, the first agent keeps the workspace that it has always had.
  const heir = owner < 0 && !entries && !ownership ? 0 : owner;

  const agents = declared.map((agent, index) => {
    const id = normalizeAgentId(agent.id);
    const own =
      shared && rules.nestsWorkspaces ? path.join(shared, id) : path.join(paths.stateDir, `workspace-${id}`);
    return { id, workspace: resolve(agent.workspace) ?? (index === heir ? inherited : own) };
  });
  const systemAgent = ownership && defaults?.systemAgent?.agentId;
  return {
    agents,
    listedByDefault:
      agents.find(({ id }) => systemAgent && id === normalizeAgentId(systemAgent)) ?? agents[owner] ?? null,
    gatewayWorkspace: agents[owner]?.workspace ?? inherited,
  };
}
