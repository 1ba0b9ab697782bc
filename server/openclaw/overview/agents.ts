import * as z from "zod";
import type { AgentRow, Listing } from "@/lib/gateway";
import { normalizeAgentId } from "../agents";
import type { ShownSettings } from "./settings";
import { ask, flag, text, type Sources } from "./sources";

const agentsReply = z.object({
  defaultId: text,
  selectionRequired: flag,
  agents: z.array(z.object({ id: z.string(), workspace: text })),
});

/** With no profile, no tool is left out. */
function toolProfileOf(id: string, settings: ShownSettings | undefined): string | null {
  if (!settings) return null;
  const { entries, list = [] } = settings.agents ?? {};
  const declared = entries ? Object.entries(entries).map(([id, entry]) => ({ ...entry, id })) : list;
  const own = declared.find((agent) => normalizeAgentId(agent.id) === id)?.tools;
  return own?.profile ?? settings.tools?.profile ?? "full";
}

export async function listAgents(sources: Sources, settings?: ShownSettings): Promise<Listing<AgentRow>> {
  if (sources.survey) {
    const { roster, discovery } = sources.survey.install;
    const rows = roster.agents.map(({ id, workspace }) => ({
      id,
      workspace,
      toolProfile: toolProfileOf(id, settings),
      hooksLoad: workspace === roster.gatewayWorkspace,
      hookCount:
        discovery.agents.get(id)?.folders.filter(({ root, skip }) => root.source === "workspace" && !skip)
          .length ?? 0,
    }));
    return { rows, gap: null };
  }

  const answer = await ask(sources, "agents.list", {}, agentsReply);
  if (!answer.ok) return { rows: [], gap: answer.reason };
  const { agents, defaultId, selectionRequired } = answer.value;
  const loaded = selectionRequired ? undefined : agents.find(({ id }) => id === defaultId)?.workspace;
  const rows = agents.map(({ id, workspace = null }) => ({
    id,
    workspace,
    toolProfile: toolProfileOf(id, settings),
    hooksLoad: loaded && workspace ? workspace === loaded : null,
    hookCount: null,
  }));
  return { rows, gap: null };
}
