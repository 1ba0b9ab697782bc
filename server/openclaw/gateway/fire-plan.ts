import { familyOf } from "@/lib/event-filter";
import type { FirePlan } from "@/lib/fire";
import type { Status } from "@/lib/status";
import { FIREABLE, NOT_FIREABLE } from "./fire-recipes";

export interface Circumstances {
  status: Pick<Status, "connection" | "readOnly" | "recorder">;
  /** Whether the gateway that answers is this install's own. */
  hearsGateway: boolean;
  hooksOn: (event: string) => (string | null)[];
}

export const isReset = (event: string) => familyOf(event) === "command";

function isRecorded({ recorder }: Circumstances["status"]): boolean {
  return recorder?.state === "recording" || recorder?.state === "events-only";
}

function obstacleOf({ status: { connection, readOnly }, hearsGateway }: Circumstances): string | null {
  if (readOnly) return readOnly;
  if (connection.state === "connecting") return "The gateway is not connected yet.";
  if (connection.state !== "connected") return `It needs a running gateway. ${connection.reason}`;
  return hearsGateway ? null : "Hookscope is not connected to this install's gateway.";
}

export function planFiring(event: string, now: Circumstances): FirePlan {
  const recipe = FIREABLE.get(event);
  if (!recipe) return { fireable: false, why: NOT_FIREABLE.get(event) ?? "OpenClaw emits no such event." };

  const hooks = [...new Set(recipe.causes.flatMap(now.hooksOn))].map((name) => name ?? "unknown");
  return {
    fireable: true,
    obstacle: obstacleOf(now),
    how: `Opens a scratch session and ${recipe.how}.`,
    alsoFires: recipe.causes.filter((other) => other !== event),
    hooks,
    callsModel: recipe.callsModel,
    isSeen: isReset(event) || isRecorded(now.status),
    // With no conversation to name the note after, it asks no model, whatever `llmSlug` says.
    cautions: hooks.includes("session-memory")
      ? ["`session-memory` will leave a note with no conversation in the workspace's `memory/` folder."]
      : [],
  };
}
