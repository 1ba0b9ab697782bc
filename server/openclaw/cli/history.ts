import type { HistoryVisit } from "@/server/cli/commands";
import type { CommonOptions } from "@/server/cli/options";
import { plain } from "@/server/cli/terminal";
import { ConfigError } from "../config/error";
import { feedHistory, openHistory } from "../history";
import { expectedHooks } from "../ladder/held";
import { lookAt } from "./look";
import { setUp } from "./setup";

const NO_EVENTS =
  "No events yet. `hookscope recorder install` records them all; without it, commands such as /new are " +
  "logged while the command-logger hook is on.";

export async function visitHistory(options: Omit<CommonOptions, "agent">): Promise<HistoryVisit> {
  const setup = await setUp(options);
  const look = await lookAt(setup, undefined).catch((error: unknown) => {
    if (!(error instanceof ConfigError)) throw error;
    console.error(plain(`${error.message} Only commands.log is read meanwhile.`));
  });

  const timeline = await openHistory(setup.host, setup.dataDir);
  const sources = feedHistory(timeline, {
    host: setup.host,
    install: () => look?.survey.install ?? null,
    hearsGateway: () => look?.survey.heardGateway ?? false,
    // One look at the gateway says nothing of what it loads later.
    expectedHooks: (event, time) =>
      time <= startedAt ? expectedHooks(look?.evidence.held ?? null, event, time) : [],
  });
  const startedAt = Date.now();
  // OpenClaw keeps agents' ids in lower case, however the config spells them.
  return { timeline, sources, agentOf: (id) => id.toLowerCase(), whenEmpty: NO_EVENTS };
}
