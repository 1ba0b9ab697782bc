// A handler under test may write to a log that the timeline reads, as `command-logger` does.
// Such a line has the test event's time, name and session, and must not pass for a real event.
import type { Store } from "./database";
import { selectEntries, selectShapes } from "./queries";
import { entryColumns, toEntry } from "./rows";
import type { Draft } from "./save";
import type { Sighting } from "./sighting";

const eventKey = ({ time, event, sessionKey }: Sighting) => `${time}\n${event}\n${sessionKey ?? ""}`;

const isLogged = ({ kind, moment, traced }: Sighting) => kind === "event" && moment === "start" && !traced;

/** For lines that are read after their test run was stored. */
export async function withoutTestTraces(store: Store, sightings: Sighting[]): Promise<Sighting[]> {
  const times = sightings.filter(isLogged).map(({ time }) => time);
  if (times.length === 0) return sightings;
  const rows = await store.db
    .selectFrom("events")
    .select(entryColumns)
    .where("time", ">=", Math.min(...times))
    .where("time", "<=", Math.max(...times))
    .where("shape", "in", selectShapes(store).select("id").where("kind", "=", "test"))
    .execute();
  if (rows.length === 0) return sightings;
  const tests = new Set(rows.map((row) => eventKey(toEntry(row).happening[0])));
  return sightings.filter((sighting) => !(isLogged(sighting) && tests.has(eventKey(sighting))));
}

/** A test run takes over the row of a line that was read while it still ran. */
export async function testRunRow(store: Store, test: Sighting): Promise<Draft> {
  const rows = await selectEntries(store).where("time", "=", test.time).execute();
  const trace = rows
    .map(toEntry)
    .find(({ happening }) => happening.every((it) => isLogged(it) && eventKey(it) === eventKey(test)));
  return { ...trace, happening: [test] };
}
