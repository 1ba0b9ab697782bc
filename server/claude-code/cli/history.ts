import type { HistoryVisit } from "@/server/cli/commands";
import type { CommonOptions } from "@/server/cli/options";
import { feedHistory, openHistory } from "../history";
import { readInstall } from "../install";
import { claudeHost } from "../locate";
import { setUp } from "./setup";

export async function visitHistory(options: Omit<CommonOptions, "agent">): Promise<HistoryVisit> {
  const { host, dataDir } = await setUp(options);
  const timeline = await openHistory(host, dataDir);
  return {
    timeline,
    sources: feedHistory(timeline, { host, dataDir, readOnly: options.readOnly }),
    agentOf: (folder) => claudeHost(host, folder).project,
    idsOf: (given) => [
      given,
      ...readInstall(host, dataDir).hooks.flatMap(({ id, name }) => (name === given ? id : [])),
    ],
    whenEmpty: "No events yet. They are recorded after `hookscope recorder install`.",
  };
}
