import { sql } from "kysely";
import type { Run, TimelineEvent, TimelinePage, TimelineQuery } from "@/lib/timeline";
import { Failure } from "@/server/errors";
import { among } from "./bulk";
import { valueAt } from "./columns";
import type { Store } from "./database";
import { EARLIEST, LATEST, meets, select, type Selection } from "./filter";
import { keepBetween } from "./loops";
import { entryColumns, toEntry, toEvent, type Entry } from "./rows";
import { scan } from "./scan";

const CHANGES_PER_BATCH = 500;

/** A row's place in the order of pages. */
interface Position {
  time: number;
  id: number;
}

export function selectEntries({ db, target }: Store) {
  return db.selectFrom("events").select(entryColumns).where("target", "=", target);
}

export function selectShapes({ db, target }: Store) {
  return db.selectFrom("shapes").where("shapes.target", "=", target);
}

export function selectNamed(store: Store, name: string) {
  const shapes = selectShapes(store).select("id").where("name", "=", name);
  return store.db.selectFrom("events").select(entryColumns).where("shape", "in", shapes);
}

/** In the order of their ids. */
export async function readEntries({ db }: Store, ids: number[]): Promise<Entry[]> {
  if (ids.length === 0) return [];
  const rows = await db
    .selectFrom("events")
    .select(entryColumns)
    .where(among("id", ids))
    .orderBy("id")
    .execute();
  return rows.map(toEntry);
}

export async function readRevision({ db }: Store): Promise<number> {
  return (await db.selectFrom("counter").select("revision").executeTakeFirstOrThrow()).revision;
}

export function readTarget({ db, target }: Store) {
  return db.selectFrom("targets").selectAll().where("id", "=", target).executeTakeFirstOrThrow();
}

export async function readPage(store: Store, query: TimelineQuery): Promise<TimelinePage> {
  // Read first: a feed that resumes from it may then repeat a row of this page, but cannot miss one.
  const revision = await readRevision(store);
  const found = await findNewest(store, query, query.limit + 1);
  const shown = found.slice(0, query.limit);
  const last = found.length > query.limit ? shown.at(-1) : undefined;
  const ids = shown.map(({ id }) => id);
  const entries = new Map((await readEntries(store, ids)).map((entry) => [entry.id, entry]));
  return {
    events: ids.flatMap((id) => entries.get(id) ?? []).map(toEvent),
    nextCursor: last ? `${last.time}:${last.id}` : null,
    revision,
  };
}

/** The rows to fill a page with: the newest `limit` from the time `from` on that come `before` a place. */
interface Window {
  from: number;
  before: Position;
  limit: number;
}

async function findNewest(store: Store, query: TimelineQuery, limit: number): Promise<Position[]> {
  const cursor = query.cursor ? parseCursor(query.cursor) : { time: LATEST, id: 0 };
  const before = query.to !== undefined && query.to <= cursor.time ? { time: query.to, id: 0 } : cursor;
  const selection = await select(store, query);
  const find = hasIndex(selection) ? findByIndex : findByScan;
  return find(store, selection, { from: query.from ?? EARLIEST, before, limit });
}

/** Whether an index holds just the selected rows, in order. */
function hasIndex({ sessions, words }: Selection): boolean {
  return words.length === 0 && sessions.length === 0;
}

async function findByIndex(store: Store, selection: Selection, { from, before, limit }: Window) {
  const index = selection.shapes ? "events_by_shape" : "events_by_time";
  // A shape belongs to one target, and its index would have to read each row to say which.
  const ofTarget = index === "events_by_shape" ? sql`true` : sql`target = ${store.target}`;
  const { rows } = await sql<Position>`
    select time, id from events indexed by ${sql.id(index)}
    where ${ofTarget} and ${meets(selection, from, Math.min(before.time + 1, LATEST))}
    and (time < ${before.time} or id < ${before.id}) order by time desc, id desc limit ${limit}
  `.execute(store.db);
  return rows;
}

const newestFirst = (a: Position, b: Position) => b.time - a.time || b.id - a.id;

async function findByScan(store: Store, selection: Selection, { from, before, limit }: Window) {
  let newest: Position[] = [];
  const floor = () => newest[limit - 1]?.time ?? from;
  const to = Math.min(before.time + 1, LATEST);
  for await (const found of scan(store, selection, { from, to, floor, withIds: true })) {
    const { times } = found;
    const ids = found.ids();
    const rows = keepBetween(found.rows, times, floor(), to);
    if (rows.length === 0) continue;
    const more = Array.from(rows, (row) => ({ time: valueAt(times, row), id: valueAt(ids, row) }));
    newest = [...newest, ...more.filter((position) => newestFirst(before, position) < 0)]
      .sort(newestFirst)
      .filter(({ id }, at, all) => id !== all[at - 1]?.id)
      .slice(0, limit);
  }
  return newest;
}

function parseCursor(cursor: string): Position {
  const [, time, id] = /^(-?\d+):(\d+)$/.exec(cursor) ?? [];
  if (!time) throw new Failure("refused", "That cursor is not from this timeline. Start at the first page.");
  return { time: Number(time), id: Number(id) };
}

export async function readEvent(store: Store, id: number): Promise<TimelineEvent | null> {
  const alias = await store.db.selectFrom("aliases").select("event").where("id", "=", id).executeTakeFirst();
  const row = await selectEntries(store)
    .where("id", "=", alias?.event ?? id)
    .executeTakeFirst();
  return row ? toEvent(toEntry(row)) : null;
}

export async function readRun(store: Store, id: number, position: number): Promise<Run | undefined> {
  return (await readEvent(store, id))?.runs[position];
}

export async function readChanges(store: Store, revision: number): Promise<TimelineEvent[]> {
  const rows = await selectEntries(store)
    .where("revision", ">", revision)
    .orderBy("revision")
    .limit(CHANGES_PER_BATCH)
    .execute();
  return rows.map((row) => toEvent(toEntry(row)));
}
