import type { Happening, Sighting } from "./sighting";

/** The longest that an event's end is taken to follow its start. No match reaches further. */
export const REACH_MS = 30_000;

/** How long handlers are taken to have run when only their start, or only their end, was seen. */
export const ASSUMED_RUN_MS = 2_000;

const MOMENTS = ["start", "end", "during"];

/** Of two sightings at one moment, a numbered one is the fuller. Otherwise alike, they stay in their order. */
export function inOrder(a: Sighting, b: Sighting): number {
  return (
    a.time - b.time ||
    MOMENTS.indexOf(a.moment) - MOMENTS.indexOf(b.moment) ||
    Number(!a.serial) - Number(!b.serial) ||
    a.source.localeCompare(b.source) ||
    (a.serial?.number ?? 0) - (b.serial?.number ?? 0)
  );
}

/**
 * Sorts the starts and ends of one event name and session into happenings, whichever source came first.
 * A start joins the first happening of its millisecond that its own source has not yet told of, and an
 * end joins the latest such happening within reach.
 */
export function groupSightings(sightings: Sighting[]): Happening[] {
  const happenings: Happening[] = [];
  for (const sighting of sightings.toSorted(inOrder)) {
    const isEnd = sighting.moment === "end";
    const since = sighting.time - (isEnd ? REACH_MS : 0);
    const near = happenings.slice(happenings.findLastIndex(([first]) => first.time < since) + 1);
    const isUntold = (happening: Happening) => happening.every(({ source }) => source !== sighting.source);
    const own = isEnd ? near.findLast(isUntold) : near.find(isUntold);
    if (own) own.push(sighting);
    else happenings.push([sighting]);
  }
  return happenings;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** When the handlers may have been running. */
export function spanOf(happening: Happening): { from: number; to: number } {
  const [{ time, moment }] = happening;
  const end = happening.find((sighting) => sighting.moment === "end");
  return { from: moment === "start" ? time : time - ASSUMED_RUN_MS, to: end?.time ?? time + ASSUMED_RUN_MS };
}
