import type { ConfigStanding } from "@/lib/gateway";
import { isError } from "@/lib/problem";
import type { ShownSettings } from "./settings";
import type { Sources } from "./sources";

function blockersIn({ survey }: Sources): ConfigStanding["blockers"] {
  return (survey?.hooks ?? [])
    .filter(({ blocksReload }) => blocksReload)
    .map(({ id, folder, problems }) => ({
      id,
      name: folder.name,
      reason: (problems.find(({ breaksReload }) => breaksReload) ?? problems.find(isError))?.summary ?? null,
    }));
}

/** Whether the saved config is the one in force. */
export function configStanding(sources: Sources, settings: ShownSettings | undefined): ConfigStanding {
  const { view, survey, mask } = sources;
  const blockers = blockersIn(sources);
  const isHeard = view.connection.state === "connected" && survey?.heardGateway !== false;
  if (!isHeard) {
    const note =
      view.connection.state === "down"
        ? "It is read when the gateway starts"
        : "Only a connected gateway can tell";
    return { tone: "off", label: "Unknown", note, blockers };
  }
  if (view.configApplied) return { tone: "good", label: "In force", blockers };
  if (view.refusal) return { tone: "bad", label: "Refused", note: mask(view.refusal.reason), blockers };
  if (view.configApplied === null)
    return { tone: "off", label: "Unknown", note: "The gateway has not said which it has applied", blockers };
  const note =
    settings?.gateway?.reload?.mode === "off"
      ? "`gateway.reload.mode` is `off`, so it takes a restart"
      : "The gateway has yet to apply it. Some settings take a restart";
  return { tone: "warning", label: "Not in force", note, blockers };
}
