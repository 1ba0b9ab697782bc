import { sql } from "kysely";
import type { Run, TimelineEvent, TimelinePage, TimelineQuery } from "@/lib/timeline";
import { Failure } from "@/server/errors";
import { among } from "./bulk";
import type { Store } from "./database";
import { EARLIEST, LATEST, select, selected, type Selection } from "./filter";
import type { Range } from "./marks";
import { entryColumns, toEntry, toEvent, type Entry } from "./rows";
import { timesAround } from "./search";
import { slices } from "./slices";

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

async function findNewest(store: Store, query: TimelineQuery, limit: number): Promise<Position[]> {
  const before = query.cursor ? parseCursor(query.cursor) : { time: LATEST, id: 0 };
  const whole: Range = [query.from ?? EARLIEST, Math.min(query.to ?? LATEST, before.time + 1)];
  const selection = await select(store, query);
  const found: Position[] = [];
  for await (const range of slices(store, selection, whole, "newest")) {
    found.push(...(await findInRange(store, selection, range, before, limit - found.length)));
    if (found.length >= limit) break;
  }
  return found;
}

async function findInRange(
  store: Store,
  selection: Selection,
  [from, to]: Range,
  before: Position,
  limit: number,
): Promise<Position[]> {
  const find = async (start: number, end: number, order = sql`time desc, id desc`) => {
    const { rows } = await sql<Position>`
      select time, id ${selected(store, selection, Math.max(start, from), Math.min(end, to))}
      and (time < ${before.time} or id < ${before.id}) order by ${order} limit ${limit}
    `.execute(store.db);
    return rows;
  };
  if (!selection.match) return find(from, to);

  // The search index orders blocks of time but not the rows in one, so the last block is read again.
  const hits = (await find(from, to, sql`hits.rowid desc`)).sort((a, b) => b.time - a.time || b.id - a.id);
  const oldest = hits[limit - 1];
  if (!oldest) return hits;
  const block = timesAround(oldest.time);
  return [...hits.filter(({ time }) => time >= block.to), ...(await find(block.from, block.to))];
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
