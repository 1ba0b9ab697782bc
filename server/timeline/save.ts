import { searchText } from "@/lib/event-filter";
import { among, insertAll, withRows } from "./bulk";
import type { Store } from "./database";
import { runRows, shapeOf } from "./derive";
import { readRevision } from "./queries";
import { toEntry, toEvent, type Entry } from "./rows";
import { type EventRow, type Shape, type Tables } from "./schema";
import { packSegments, removeFromSegments } from "./segments";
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
  const first = (await advanceRevision(store, drafts.length)) - drafts.length + 1;
  const entries = drafts.map(({ id, replaces = [], happening }, index) => {
    return {
      id: id ?? first + index,
      revision: first + index,
      replaces,
      happening: withoutQuotes(happening),
    };
  });

  const stored = Date.now();
  const shapeId = shapeFinder(store);
  const { events, runs, marks } = derive(store, entries);
  const rows: EventRow[] = [];
  for (const { entry, event, time } of events) {
    rows.push({
      id: entry.id,
      target,
      revision: entry.revision,
      time,
      stored,
      shape: await shapeId(shapeOf(event)),
      session_key: event.sessionKey,
      sources: JSON.stringify(event.sources),
      search: searchText(event),
      replaces: JSON.stringify(entry.replaces),
      sightings: JSON.stringify(entry.happening),
    });
  }
  const aliases = entries.flatMap(({ id: event, replaces }) => replaces.map((id) => ({ id, target, event })));
  await insertAll(store, "events", rows);
  await insertAll(store, "runs", runs);
  await insertAll(store, "marks", marks, "on conflict do nothing");
  await insertAll(store, "aliases", aliases);
  await tally(store, rows, 1);
  await noteLatest(store, rows, runs);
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
  await tally(store, rows, -1);
  await advanceRevision(store, 1);
  await noteLatest(store, [], runs);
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

function shapeFinder({ db, target }: Store) {
  const known = new Map<string, number>();
  return async (shape: Shape): Promise<number> => {
    const signature = JSON.stringify(Object.values(shape));
    const cached = known.get(signature);
    if (cached !== undefined) return cached;
    const find = db.selectFrom("shapes").select("id").where("target", "=", target);
    const { id } =
      (await find.where("signature", "=", signature).executeTakeFirst()) ??
      (await db
        .insertInto("shapes")
        .values({ ...shape, target, signature, count: 0 })
        .returning("id")
        .executeTakeFirstOrThrow());
    known.set(signature, id);
    return id;
  };
}

async function tally(store: Store, rows: EventRow[], step: 1 | -1): Promise<void> {
  const shapes = new Map<number, number>();
  for (const { shape } of rows) shapes.set(shape, (shapes.get(shape) ?? 0) + step);
  await withRows(store, "update shapes set count = count + column2 from (VALUES) where id = column1", [
    ...shapes,
  ]);
  if (step > 0) return;
  await store.db
    .deleteFrom("shapes")
    .where(among("id", [...shapes.keys()]))
    .where("count", "=", 0)
    .execute();
}

async function noteLatest(store: Store, rows: EventRow[], runs: Tables["runs"][]): Promise<void> {
  const revision = await readRevision(store);
  const latest = new Map<string, Tables["latest"]>();
  const note = (kind: "session" | "hook", name: string, time: number) => {
    if (time <= (latest.get(kind + name)?.time ?? -Infinity)) return;
    latest.set(kind + name, { target: store.target, kind, name, time, revision });
  };
  for (const { session_key: key, time } of rows) if (key !== null) note("session", key, time);
  for (const { hook, time } of runs) note("hook", hook, time);
  const update = "on conflict do update set time = max(time, excluded.time), revision = excluded.revision";
  await insertAll(store, "latest", [...latest.values()], update);
}
