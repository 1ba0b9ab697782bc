import type { TimelineEvent, TimelinePage } from "./timeline";

/** Past this many live rows, the feed takes no new ones and is read afresh instead. */
export const MAX_ARRIVALS = 1000;

/** What has come in since the first page was read. */
export interface Arrivals {
  events: ReadonlyMap<number, TimelineEvent>;
  /** Some rows were left out, so only a fresh read gives the whole picture. */
  incomplete: boolean;
}

export const NO_ARRIVALS: Arrivals = { events: new Map(), incomplete: false };

export function addArrivals(arrivals: Arrivals, incoming: TimelineEvent[]): Arrivals {
  const events = new Map(arrivals.events);
  let { incomplete } = arrivals;
  for (const event of incoming) {
    const known = events.get(event.id);
    if (!known && events.size >= MAX_ARRIVALS) incomplete = true;
    else if (!known || known.revision < event.revision) events.set(event.id, event);
  }
  return { events, incomplete };
}

/** Adds what a later read of the first page has that `first` lacks. */
export function catchUp(arrivals: Arrivals, first: TimelinePage, latest: TimelinePage): Arrivals {
  const known = new Set([...first.events.map((event) => event.id), ...arrivals.events.keys()]);
  const oldest = latest.events.at(-1);
  const leavesGap = latest.nextCursor !== null && oldest !== undefined && !known.has(oldest.id);
  const storeWasReplaced = latest.revision < first.revision;
  if (leavesGap || storeWasReplaced) return { ...arrivals, incomplete: true };
  return addArrivals(
    arrivals,
    latest.events.filter((event) => event.revision > first.revision),
  );
}

function newestFirst(a: TimelineEvent, b: TimelineEvent): number {
  return Date.parse(b.time) - Date.parse(a.time) || b.id - a.id;
}

/** With `admitted` set the list is held: any other arrival that would add a row waits. */
export function mergeFeed(pages: TimelinePage[], arrivals: Arrivals, admitted: ReadonlySet<number> | null) {
  const rows = new Map(pages.flatMap((page) => page.events).map((event) => [event.id, event]));
  const lastPage = pages.at(-1);
  const edge = lastPage?.nextCursor ? lastPage.events.at(-1) : undefined;
  let waiting = 0;

  for (const event of arrivals.events.values()) {
    const known = rows.get(event.id);
    const belongsToUnreadPage = edge !== undefined && newestFirst(event, edge) > 0;
    if (known) rows.set(event.id, known.revision < event.revision ? event : known);
    else if (belongsToUnreadPage) continue;
    else if (admitted && !admitted.has(event.id)) waiting++;
    else rows.set(event.id, event);
  }
  return { rows: [...rows.values()].sort(newestFirst), waiting };
}
