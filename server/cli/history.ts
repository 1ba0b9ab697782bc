import { timelineFilter, type TimelineFilter } from "@/lib/timeline";
import { refuse } from "@/server/errors";
import type { Commands } from "./commands";
import { printEvents } from "./events";
import { interruption, type CommonOptions } from "./options";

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
    agents: agent,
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

export async function history(open: Commands["openHistory"], options: HistoryOptions) {
  const given = filterOf(options);
  const { timeline, sources, agentOf, idsOf = (id: string) => [id], whenEmpty } = await open(options);
  try {
    const filter = { ...given, agents: given.agents?.map(agentOf), hooks: given.hooks?.flatMap(idsOf) };
    await printEvents({ ...options, filter, timeline, sources, whenEmpty, signal: interruption() });
  } finally {
    await sources.close();
    await timeline.close();
  }
}
