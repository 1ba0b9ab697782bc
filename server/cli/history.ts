import { ConfigError } from "@/server/openclaw/config/error";
import { feedHistory, openHistory } from "@/server/openclaw/history";
import { expectedHooks } from "@/server/openclaw/ladder/held";
import { printEvents } from "./events";
import { lookAt } from "./look";
import { interruption, setUp, type CommonOptions } from "./options";
import { plain } from "./terminal";

export async function history(options: CommonOptions & { limit: number; follow?: boolean }) {
  const setup = await setUp(options);
  const look = await lookAt(setup, options.agent).catch((error: unknown) => {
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
  try {
    const agent = options.agent === undefined ? undefined : (look?.survey.agent?.id ?? options.agent);
    await printEvents({ ...options, agent, timeline, sources, signal: interruption() });
  } finally {
    await sources.close();
    await timeline.close();
  }
}
