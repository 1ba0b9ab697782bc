import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import { columnOf, valueAt, type Column } from "./columns";
import type { Store } from "./database";
import { meets, type Selection } from "./filter";
import { listFor, markRows } from "./search";
import { readParts, REMOVED, sessionDigest, type PartName, type Parts } from "./segments";

const SEGMENTS_PER_READ = 8;

/** A scan lets other work go on this often. */
const BUSY_MS = 20;

/** Some of the rows that were asked for: those at the places `rows` of the columns. */
export interface Found {
  rows: Uint32Array;
  ids: Column;
  times: Column;
  shapes: Column;
}

interface Scan {
  /** `from <= time < to`. */
  from: number;
  to: number;
  /** The time before which rows have ceased to matter, for a caller that wants only the newest. */
  floor?: () => number;
  signal?: AbortSignal;
}

/**
 * The selected rows, roughly newest first. A row that changes meanwhile is never missed, but may come twice,
 * since those that are in no segment are read last.
 */
export async function* scan(store: Store, selection: Selection, options: Scan): AsyncGenerator<Found> {
  const { from, to, floor = () => from, signal } = options;
  const all = await store.db
    .selectFrom("segments")
    .selectAll()
    .where("target", "=", store.target)
    .orderBy("newest", "desc")
    .execute();
  const segments = all.filter(({ oldest, newest }) => newest >= from && oldest < to);
  const { names, find } = finder(selection, from, to);

  let rested = performance.now();
  while (segments[0] && segments[0].newest >= floor()) {
    const ids = segments.splice(0, SEGMENTS_PER_READ).map(({ id }) => id);
    const parts = await readParts(store, ids, names);
    for (const id of ids) {
      const own = parts.get(id);
      const found = own && find(own);
      if (found) yield found;
    }
    if (performance.now() - rested < BUSY_MS) continue;
    await setImmediate(undefined, { signal });
    rested = performance.now();
  }
  const packedUntil = all.reduce((last, { id }) => Math.max(last, id), 0);
  yield await findUnpacked(store, meets(selection, floor(), to), packedUntil);
}

/** By a shape's id, 1 if it is among these. */
export function shapeTable(shapes: number[]): Uint8Array {
  const table = new Uint8Array(shapes.reduce((last, id) => Math.max(last, id), 0) + 1);
  for (const id of shapes) table[id] = 1;
  return table;
}

/** Which parts of a segment decide the selection, and how. */
function finder({ shapes: shapeIds, sessions: keys, words }: Selection, from: number, to: number) {
  const wantedShapes = shapeIds && shapeTable(shapeIds);
  const wantedSessions = keys.length > 0 ? new Set(keys.map(sessionDigest)) : null;
  // A long word is the likeliest to rule a segment out.
  const needles = words
    .toSorted((a, b) => b.length - a.length)
    .map((word) => ({ list: listFor(word), bytes: Buffer.from(word) }));
  const names: PartName[] = ["ids", "times", "shapes", ...needles.map(({ list }) => list)];
  if (wantedSessions) names.push("sessions");

  function find(parts: Parts): Found | null {
    const [times, shapes] = [parts.column("times"), parts.column("shapes")];
    const size = times.offsets.length;
    const met = new Uint8Array(size);
    if (!needles.every(({ list, bytes }, index) => markRows(parts.bytes(list), bytes, met, index)))
      return null;

    const sessions = wantedSessions && parts.column("sessions");
    const rows = new Uint32Array(size);
    let count = 0;
    for (let row = 0; row < size; row++) {
      if (met[row] !== needles.length) continue;
      const shape = valueAt(shapes, row);
      if (wantedShapes ? wantedShapes[shape] !== 1 : shape === REMOVED) continue;
      if (sessions && !wantedSessions.has(valueAt(sessions, row))) continue;
      const time = valueAt(times, row);
      if (time >= from && time < to) rows[count++] = row;
    }
    return count > 0 ? { rows: rows.subarray(0, count), ids: parts.column("ids"), times, shapes } : null;
  }
  return { names, find };
}

async function findUnpacked(
  store: Store,
  condition: ReturnType<typeof meets>,
  packedUntil: number,
): Promise<Found> {
  const { rows } = await sql<Record<"ids" | "times" | "shapes", string>>`
    select json_group_array(id) as ids, json_group_array(time) as times, json_group_array(shape) as shapes
    from events indexed by events_by_revision
    where target = ${store.target} and revision > ${packedUntil} and ${condition}
  `.execute(store.db);
  const column = (json = "[]") => columnOf(JSON.parse(json) as number[]);
  const [ids, times, shapes] = [column(rows[0]?.ids), column(rows[0]?.times), column(rows[0]?.shapes)];
  return { rows: Uint32Array.from(ids.offsets.keys()), ids, times, shapes };
}
