import path from "node:path";
import { Failure } from "@/server/errors";
import { code } from "@/server/wording";
import type { Agent } from "../agents";
import type { Install } from "../install";

/** With no id, the default agent. */
export function findAgent({ roster }: Install, id: string | undefined): Agent {
  const agent =
    id === undefined
      ? (roster.listedByDefault ?? roster.agents[0])
      : roster.agents.find((it) => it.id === id);
  if (!agent) throw new Failure("not-found", `The config has no agent named ${code(id ?? "")}.`);
  return agent;
}

export const bootFileIn = ({ workspace }: Agent) => path.join(workspace, "BOOT.md");

export const memoryDirIn = ({ workspace }: Agent) => path.join(workspace, "memory");
