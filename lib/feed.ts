import type { TimelineEvent, TimelinePage } from "./timeline";

/** Past this many live rows, the feed takes no new ones and is read afresh instead. */
export const MAX_ARRIVALS = 1000;

type Rows = ReadonlyMap<number, TimelineEvent>;
type Matches = (event: TimelineEvent) => boolean;

/** What has come in since the first page was read. */
export interface Arrivals {
  /** Rows that match the filter, and later versions of listed rows, which may no longer match. */
  events: Rows;
  /** Some rows were left out, so only a fresh read gives the whole picture. */
  incomplete: boolean;
}

export const NO_ARRIVALS: Arrivals = { events: new Map(), incomplete: false };

export function rowsOf(pages: TimelinePage[]): Rows {
  return new Map(pages.flatMap((page) => page.events).map((event) => [event.id, event]));
}

/** A change to a `stored` row is taken even past the limit, so that a run being watched is seen to end. */
export function addArrivals(
  arrivals: Arrivals,
  incoming: TimelineEvent[],
  stored: Rows,
  matches: Matches,
): Arrivals {
  const events = new Map(arrivals.events);
  const isKnown = (id: number) => events.has(id) || stored.has(id);
  let { incomplete } = arrivals;
  let changed = false;
  for (const event of incoming) {
    const known = events.get(event.id) ?? stored.get(event.id);
    if (known && known.revision >= event.revision) continue;
    if (!known && !event.replaces?.some(isKnown)) {
      if (!matches(event)) continue;
      if (events.size >= MAX_ARRIVALS) {
        incomplete = true;
        continue;
      }
    }
    events.set(event.id, event);
    changed = true;
  }
  return changed || incomplete !== arrivals.incomplete ? { events, incomplete } : arrivals;
}

/** Adds what a later read of the first page has that `first` lacks. */
export function catchUp(arrivals: Arrivals, first: TimelinePage, latest: TimelinePage): Arrivals {
  const stored = rowsOf([first]);
  const oldest = latest.events.at(-1);
  const leavesGap =
    latest.nextCursor !== null && oldest && !stored.has(oldest.id) && !arrivals.events.has(oldest.id);
  const storeWasReplaced = latest.revision < first.revision;
  if (leavesGap || storeWasReplaced) return { ...arrivals, incomplete: true };
  const news = latest.events.filter((event) => event.revision > first.revision);
  return addArrivals(arrivals, news, stored, () => true);
}

function newestFirst(a: TimelineEvent, b: TimelineEvent): number {
  return a.time === b.time ? b.id - a.id : a.time < b.time ? 1 : -1;
}

function overlay(pages: TimelinePage[], arrivals: Arrivals, matches: Matches): Map<number, TimelineEvent> {
  const rows = new Map(rowsOf(pages));
  const lastPage = pages.at(-1);
  const edge = lastPage?.nextCursor ? lastPage.events.at(-1) : undefined;
  for (const event of arrivals.events.values()) {
    const known = rows.get(event.id);
    const belongsToUnreadPage = edge !== undefined && newestFirst(event, edge) > 0;
    if (known ? known.revision >= event.revision : belongsToUnreadPage) continue;
    if (matches(event)) rows.set(event.id, event);
    else rows.delete(event.id);
  }
  for (const { replaces = [] } of arrivals.events.values()) for (const id of replaces) rows.delete(id);
  return rows;
}

/**
 * `held` is the arrivals as they stood when the list was stilled. Its rows are then kept up to date where
 * they are, also one that stops matching, and any other row waits.
 */
export function mergeFeed(
  pages: TimelinePage[],
  arrivals: Arrivals,
  held: Arrivals | null,
  matches: Matches,
) {
  const current = overlay(pages, arrivals, matches);
  const rows = held ? overlay(pages, held, matches) : current;
  for (const event of held ? arrivals.events.values() : []) {
    const merged = event.replaces?.filter((id) => rows.delete(id)) ?? [];
    const known = rows.get(event.id);
    if (known ? known.revision < event.revision : merged.length > 0) rows.set(event.id, event);
  }
  return {
    rows: [...rows.values()].sort(newestFirst),
    waiting: [...current.keys()].filter((id) => !rows.has(id)).length,
  };
}
