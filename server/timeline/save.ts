import { searchText } from "@/lib/event-filter";
import { among, insertAll, withRows } from "./bulk";
import type { Store } from "./database";
import { runRows } from "./derive";
import { MAX_SESSIONS } from "./overview";
import { readRevision } from "./queries";
import { toEntry, toEvent, type Entry } from "./rows";
import type { EventRow, RunRow, Tables } from "./schema";
import { packSegments, removeFromSegments } from "./segments";
import { countShapes, discountShapes } from "./shapes";
import { marksOf, withoutQuotes } from "./throws";

// The only code that writes rows, and so keeps all that is derived from them. It must run in a transaction.

/** A row to write: a new one, or with an id the next revision of an old one. */
export type Draft = Pick<Entry, "happening"> & Partial<Pick<Entry, "id" | "replaces">>;

export async function save(store: Store, drafts: Draft[]): Promise<void> {
  if (drafts.length === 0) return;
  const { target } = store;
  await remove(
    store,
    drafts.flatMap(({ id, replaces = [] }) => (id === undefined ? [] : [id, ...replaces])),
  );
  const revision = await advanceRevision(store, drafts.length);
  const first = revision - drafts.length + 1;
  const entries = drafts.map(({ id, replaces = [], happening }, index) => {
    return {
      id: id ?? first + index,
      revision: first + index,
      replaces,
      happening: withoutQuotes(happening),
    };
  });

  const stored = Date.now();
  const { events, runs, marks } = derive(store, entries);
  const shapeIds = await countShapes(
    store,
    events.map(({ event }) => event),
  );
  const rows = events.map(({ entry, event, time }, index): EventRow => ({
    id: entry.id,
    target,
    revision: entry.revision,
    time,
    stored,
    shape: shapeIds[index] ?? NaN,
    session_key: event.sessionKey,
    sources: JSON.stringify(event.sources),
    search: searchText(event),
    replaces: JSON.stringify(entry.replaces),
    sightings: JSON.stringify(entry.happening),
  }));
  const aliases = entries.flatMap(({ id: event, replaces }) => replaces.map((id) => ({ id, target, event })));
  await insertAll(store, "events", rows);
  await insertAll(store, "runs", runs);
  await insertAll(store, "marks", marks, "on conflict do nothing");
  await insertAll(store, "aliases", aliases);
  await noteLatest(store, revision, rows, runs);
  await packSegments(store);
}

export async function remove(store: Store, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  const { db } = store;
  const rows = await db.deleteFrom("events").where(among("id", ids)).returningAll().execute();
  const entries = rows.map(toEntry);
  const { runs, marks } = derive(store, entries);
  const aliases = entries.flatMap(({ replaces }) => replaces);
  await deleteAll(store, "runs", ["target", "hook", "time", "event", "position"], runs);
  await deleteAll(store, "marks", ["target", "name", "role", "time", "event"], marks);
  await db.deleteFrom("aliases").where(among("id", aliases)).execute();
  await discountShapes(store, rows);
  await noteLatest(store, await advanceRevision(store, 1), [], runs);
  await removeFromSegments(store, rows);
}

/** Returns the new revision. */
export async function advanceRevision(store: Store, steps: number): Promise<number> {
  const revision = (await readRevision(store)) + steps;
  await store.db.updateTable("counter").set({ revision }).execute();
  return revision;
}

function derive({ target }: Store, entries: Entry[]) {
  const events = entries.map((entry) => ({ entry, event: toEvent(entry), time: entry.happening[0].time }));
  return {
    events,
    runs: events.flatMap(({ event, time }) => runRows(target, time, event)),
    marks: entries.flatMap(({ id, happening }) =>
      marksOf(happening).map((mark) => ({ target, name: happening[0].event, ...mark, event: id })),
    ),
  };
}

function deleteAll<Row>(store: Store, table: keyof Tables, key: (keyof Row & string)[], rows: Row[]) {
  const keys = rows.map((row) => key.map((column) => row[column]));
  return withRows(store, `delete from ${table} where (${key.join()}) in (select * from (VALUES))`, keys);
}

async function noteLatest(store: Store, revision: number, rows: EventRow[], runs: RunRow[]): Promise<void> {
  const { target } = store;
  const hooks = newestFirst(runs, ({ hook }) => hook);
  // The facets list no more, and a long log can have a session for each line.
  const sessions = newestFirst(rows, (row) => row.session_key).slice(0, MAX_SESSIONS);
  const latest = [
    ...hooks.map(([name, time]) => ({ target, kind: "hook", name, time, revision })),
    ...sessions.map(([name, time]) => ({ target, kind: "session", name, time, revision })),
  ];
  const update = "on conflict do update set time = max(time, excluded.time), revision = excluded.revision";
  await insertAll(store, "latest", latest, update);
}

/** Each name, with the time of its newest row. */
function newestFirst<Row extends { time: number }>(rows: Row[], nameOf: (row: Row) => string | null) {
  const times = new Map<string, number>();
  for (const row of rows) {
    const name = nameOf(row);
    if (name !== null) times.set(name, Math.max(row.time, times.get(name) ?? row.time));
  }
  return [...times].sort((a, b) => b[1] - a[1]);
}
