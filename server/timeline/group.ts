import type { Happening, Sighting } from "./sighting";

/** The longest that an event's end is taken to follow its start. No match reaches further. */
export const REACH_MS = 30_000;

/** How long handlers are taken to have run when only their start, or only their end, was seen. */
export const ASSUMED_RUN_MS = 2_000;

const MOMENTS = ["start", "end", "during"];

/** Sorts the sightings of one event name into happenings. The order they came in makes no difference. */
export function groupSightings(sightings: Sighting[]): Happening[] {
  const sorted = sightings.toSorted(
    (a, b) =>
      a.time - b.time ||
      MOMENTS.indexOf(a.moment) - MOMENTS.indexOf(b.moment) ||
      a.source.localeCompare(b.source),
  );
  const happenings = groupBySession(sorted.filter(({ moment }) => moment !== "during"));
  const spans = happenings.map((happening) => ({ happening, ...spanOf(happening) }));

  for (const sighting of sorted.filter(({ moment }) => moment === "during")) {
    const [fit, rival] = spans.filter(({ from, to }) => from <= sighting.time && sighting.time <= to);
    if (fit && !rival) fit.happening.push(sighting);
    else happenings.push([sighting]);
  }
  return happenings;
}

/** Each sighting joins the latest happening of its session that its own source has not yet told of. */
function groupBySession(sorted: Sighting[]): Happening[] {
  const sessions = new Map<string | undefined, Happening[]>();
  for (const sighting of sorted) {
    const earlier = sessions.get(sighting.sessionKey) ?? [];
    const since = sighting.time - (sighting.moment === "end" ? REACH_MS : 0);
    const latest = earlier
      .slice(earlier.findLastIndex(([first]) => first.time < since) + 1)
      .findLast((happening) => happening.every(({ source }) => source !== sighting.source));
    if (latest) latest.push(sighting);
    else earlier.push([sighting]);
    sessions.set(sighting.sessionKey, earlier);
  }
  return [...sessions.values()].flat();
}

/** When the handlers may have been running. */
function spanOf(happening: Happening): { from: number; to: number } {
  const [{ time, moment }] = happening;
  const end = happening.find((sighting) => sighting.moment === "end");
  return { from: moment === "start" ? time : time - ASSUMED_RUN_MS, to: end?.time ?? time + ASSUMED_RUN_MS };
}
