import { hash } from "node:crypto";
import { sql } from "kysely";
import { among, insertAll } from "./bulk";
import { readColumn, valueAt, writeColumn, type Column } from "./columns";
import type { Store } from "./database";
import type { EventRow } from "./schema";
import { writeLists, type ListName } from "./search";

// SQLite needs most of a second to visit a million rows. So each run of a few thousand, in the order of their
// revisions, is also packed into a segment: a few blobs, which a search or a count reads in place of the rows.
// A row that changes gets a new revision, and so leaves its segment. What writes here must be in a transaction.

/** More would make packing a noticeable pause, and the rows that wait for it slow to search. */
const SEGMENT_ROWS = 4096;

/** Rows with long texts make shorter segments. */
const SEGMENT_TEXT_BYTES = 2_000_000;

/** Stands in the place of a removed row's shape. No shape has this id. */
export const REMOVED = 0;

export type ColumnName = "ids" | "times" | "shapes" | "sessions";
export type PartName = ColumnName | ListName | "sieve";

/** Stands for a session's key. Among 100,000 sessions, a given one has a twin once in two billion times. */
export function sessionDigest(key: string): number {
  return parseInt(hash("sha1", key).slice(0, 12), 16);
}

/** Some parts of one segment. */
export class Parts extends Map<PartName, Uint8Array<ArrayBuffer>> {
  bytes(name: PartName): Buffer<ArrayBuffer> {
    const data = this.get(name);
    if (!data) throw new Error(`A segment of the history lacks its ${name}`);
    return Buffer.from(data.buffer, data.byteOffset, data.length);
  }

  column(name: ColumnName): Column {
    return readColumn(this.bytes(name));
  }
}

/** By segment. One statement reads them all, so they fit each other whatever is written meanwhile. */
export async function readParts({ db }: Store, segments: { id: number }[], names: PartName[]) {
  const parts = new Map<number, Parts>();
  if (segments.length === 0) return parts;
  const ids = segments.map(({ id }) => id);
  const { rows } = await sql<{ segment: number; name: PartName; data: Uint8Array<ArrayBuffer> }>`
    select segment, name, data from segment_parts where ${among("segment", ids)} and ${among("name", names)}
  `.execute(db);
  for (const { segment, name, data } of rows) {
    parts.set(segment, (parts.get(segment) ?? new Parts()).set(name, data));
  }
  return parts;
}

/** `from … where …` for the rows that no segment before the revision `until` holds, oldest first. */
function rowsAfterSegments({ target }: Store, until = Number.MAX_SAFE_INTEGER) {
  return sql`
    from events indexed by events_by_revision where target = ${target} and revision <= ${until}
    and revision > (select ifnull(max(id), 0) from segments where target = ${target} and id < ${until})
    order by revision`;
}

export async function isSegmentDue(store: Store, size = SEGMENT_ROWS): Promise<boolean> {
  const { rows } = await sql`select 1 ${rowsAfterSegments(store)} limit 1 offset ${size - 1}`.execute(
    store.db,
  );
  return rows.length > 0;
}

/** Packs the rows that wait, for as long as they fill a segment. */
export async function packSegments(store: Store, size = SEGMENT_ROWS): Promise<void> {
  while (await isSegmentDue(store, size)) {
    const { rows } = await sql<{ last: number }>`
      select max(revision) as last from (
        select revision, sum(bytes) over (order by revision) - bytes as before
        from (select revision, octet_length(search) as bytes ${rowsAfterSegments(store)} limit ${size})
      ) where before < ${SEGMENT_TEXT_BYTES}
    `.execute(store.db);
    for (const { last } of rows) await pack(store, last);
  }
}

type PackedRow = [id: number, time: number, shape: number, session: string | null, text: string];

/** A segment's id is the last revision that it covers. */
async function pack(store: Store, id: number): Promise<void> {
  // As JSON, which is several times quicker than the driver's rows.
  const found = await sql<{ rows: string }>`
    select json_group_array(json_array(id, time, shape, session_key, search)) as rows
    from (select id, time, shape, session_key, search ${rowsAfterSegments(store, id)})
  `.execute(store.db);
  const rows = JSON.parse(found.rows[0]?.rows ?? "[]") as PackedRow[];
  const times = rows.map(([, time]) => time);
  const parts: [string, Uint8Array][] = [
    ["ids", writeColumn(rows.map(([id]) => id))],
    ["times", writeColumn(times)],
    ["shapes", writeColumn(rows.map(([, , shape]) => shape))],
    ["sessions", writeColumn(rows.map(([, , , key]) => (key === null ? -1 : sessionDigest(key))))],
    ...writeLists(rows.map(([, , , , text]) => text)),
  ];
  await insertAll(store, "segments", [
    { id, target: store.target, oldest: Math.min(...times), newest: Math.max(...times) },
  ]);
  await insertAll(
    store,
    "segment_parts",
    parts.map(([name, data]) => ({ segment: id, name, data })),
  );
}

/** Marks the rows as removed. Their words stay in the lists until `repackSegment`. */
export async function removeFromSegments(store: Store, rows: Pick<EventRow, "id" | "revision">[]) {
  const { db, target } = store;
  const holders = await sql<{ id: number | null }>`
    select distinct (select min(id) from segments where target = ${target} and segments.id >= value) as id
    from json_each(${JSON.stringify(rows.map(({ revision }) => revision))})
  `.execute(db);
  const segments = holders.rows.flatMap(({ id }) => (id === null ? [] : { id }));
  const removed = new Set(rows.map(({ id }) => id));
  for (const [id, parts] of await readParts(store, segments, ["ids", "shapes"])) {
    const [ids, shapes] = [parts.column("ids"), parts.column("shapes")];
    const left = Array.from(ids.offsets, (_, row) =>
      removed.has(valueAt(ids, row)) ? REMOVED : valueAt(shapes, row),
    );
    if (left.every((shape) => shape === REMOVED)) {
      await db.deleteFrom("segments").where("id", "=", id).execute();
      continue;
    }
    const part = db.updateTable("segment_parts").where("segment", "=", id).where("name", "=", "shapes");
    await part.set({ data: writeColumn(left) }).execute();
    await db.updateTable("segments").set({ has_removed: 1 }).where("id", "=", id).execute();
  }
}

/** Rids one segment, of any target, of what removed rows left in it. False when none had any. */
export async function repackSegment({ db }: Store): Promise<boolean> {
  const stale = db.selectFrom("segments").select("id").where("has_removed", "=", 1).limit(1);
  const segment = await db.deleteFrom("segments").where("id", "in", stale).returningAll().executeTakeFirst();
  if (segment) await pack({ db, target: segment.target }, segment.id);
  return segment !== undefined;
}
