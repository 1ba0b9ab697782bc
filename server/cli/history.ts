import { timelineFilter, type TimelineFilter } from "@/lib/timeline";
import { refuse } from "@/server/errors";
import { ConfigError } from "@/server/openclaw/config/error";
import { feedHistory, openHistory } from "@/server/openclaw/history";
import { expectedHooks } from "@/server/openclaw/ladder/held";
import { printEvents } from "./events";
import { lookAt } from "./look";
import { interruption, setUp, type CommonOptions } from "./options";
import { plain } from "./terminal";

interface HistoryOptions extends Omit<CommonOptions, "agent"> {
  limit: number;
  follow?: boolean;
  csv?: boolean;
  search?: string;
  event?: string[];
  hook?: string[];
  outcome?: string[];
  agent?: string[];
  channel?: string[];
  session?: string[];
  errors?: boolean;
  since?: number;
  until?: number;
}

function filterOf(options: HistoryOptions): TimelineFilter {
  const { search, event, hook, outcome, agent, channel, session, errors, since, until } = options;
  if (since !== undefined && until !== undefined && since >= until)
    refuse("--since must be earlier than --until.");
  const filter = timelineFilter.safeParse({
    search,
    events: event,
    hooks: hook,
    outcomes: outcome,
    // OpenClaw keeps agents' ids in lower case, however the config spells them.
    agents: agent?.map((id) => id.toLowerCase()),
    channels: channel,
    sessions: session,
    errorsOnly: errors,
    from: since,
    to: until,
  });
  if (filter.success) return filter.data;
  // Each field that can be wrong is named for its flag, in the plural if that can be repeated.
  const faults = filter.error.issues.map(
    ({ path, message }) => `--${String(path[0]).replace(/s$/, "")}: ${message}.`,
  );
  return refuse(faults.join(" "));
}

export async function history(options: HistoryOptions) {
  const filter = filterOf(options);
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
  try {
    await printEvents({ ...options, filter, timeline, sources, signal: interruption() });
  } finally {
    await sources.close();
    await timeline.close();
  }
}
