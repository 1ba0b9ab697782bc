import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import { columnOf, type Column } from "./columns";
import type { Store } from "./database";
import { LATEST, meets, type Selection } from "./filter";
import { allRows, keepAmong, keepBetween, keepShapes, rowsMarked, shapeTable } from "./loops";
import type { Tables } from "./schema";
import { listFor, markRows } from "./search";
import { readParts, REMOVED, sessionDigest, type PartName, type Parts } from "./segments";
import { hasBits, sieveBits } from "./sieve";

/** A page is often filled by the first two, so reads start there and double. */
const MAX_SEGMENTS_PER_READ = 16;

/** A scan lets other work go on this often. */
const BUSY_MS = 20;

/** Some of the rows that were asked for: those at the places `rows` of the columns. */
export interface Found {
  rows: Uint32Array;
  times: Column;
  shapes: Column;
  /** No row is later. */
  newest: number;
  /** Only for a scan `withIds`. */
  ids: () => Column;
}

type Segment = Pick<Tables["segments"], "id" | "oldest" | "newest">;

interface Scan {
  /** `from <= time < to`. */
  from: number;
  to: number;
  /** The time before which rows have ceased to matter, for a caller that wants only the newest. */
  floor?: () => number;
  withIds?: boolean;
  signal?: AbortSignal;
}

/**
 * The selected rows, roughly newest first. A row that changes meanwhile is never missed, but may come twice,
 * since those that are in no segment are read last.
 */
export async function* scan(store: Store, selection: Selection, options: Scan): AsyncGenerator<Found> {
  const { from, to, floor = () => from, withIds, signal } = options;
  const all = await store.db
    .selectFrom("segments")
    .selectAll()
    .where("target", "=", store.target)
    .orderBy("newest", "desc")
    .execute();
  const segments = all.filter(({ oldest, newest }) => newest >= from && oldest < to);
  const { names, find } = finder(selection, from, to);
  if (withIds) names.push("ids");
  const bits = selection.words.flatMap(sieveBits);

  let rested = performance.now();
  for (
    let count = 2;
    segments[0] && segments[0].newest >= floor();
    count = Math.min(2 * count, MAX_SEGMENTS_PER_READ)
  ) {
    const next = await sift(store, segments.splice(0, count), bits);
    const parts = await readParts(store, next, names);
    for (const segment of next) {
      const own = parts.get(segment.id);
      const found = own && segment.newest >= floor() && find(segment, own);
      if (found) yield found;
    }
    if (performance.now() - rested < BUSY_MS) continue;
    await setImmediate(undefined, { signal });
    rested = performance.now();
  }
  const packedUntil = all.reduce((last, { id }) => Math.max(last, id), 0);
  yield await findUnpacked(store, meets(selection, floor(), to), packedUntil);
}

/** Those that may hold the words. A segment only ever loses rows, so no later write makes that wrong. */
async function sift(store: Store, segments: Segment[], bits: number[]): Promise<Segment[]> {
  if (bits.length === 0) return segments;
  const sieves = await readParts(store, segments, ["sieve"]);
  return segments.filter(({ id }) => {
    const parts = sieves.get(id);
    return parts && hasBits(parts.bytes("sieve"), bits);
  });
}

/** Which parts of a segment decide the selection, and how. */
function finder({ shapes, sessions, words }: Selection, from: number, to: number) {
  const wantedShapes = shapes && shapeTable(shapes);
  const digests = [...new Set(sessions.map(sessionDigest))];
  // A long word is the likeliest to rule a segment out.
  const longestFirst = words
    .toSorted((a, b) => b.length - a.length)
    .map((word) => ({ list: listFor(word), bytes: Buffer.from(word) }));
  const names: PartName[] = ["times", "shapes", ...words.map(listFor)];
  if (sessions.length > 0) names.push("sessions");

  function find({ oldest, newest }: Segment, parts: Parts): Found | null {
    const found = { times: parts.column("times"), shapes: parts.column("shapes") };
    const met = new Uint8Array(found.times.offsets.length);
    if (!longestFirst.every(({ list, bytes }, index) => markRows(parts.bytes(list), bytes, met, index)))
      return null;

    let rows = words.length > 0 ? rowsMarked(met, words.length) : allRows(met.length);
    if (sessions.length > 0) rows = keepAmong(rows, parts.column("sessions"), digests);
    if (oldest < from || newest >= to) rows = keepBetween(rows, found.times, from, to);
    if (wantedShapes) rows = keepShapes(rows, found.shapes, wantedShapes);
    else if (found.shapes.least === REMOVED) rows = keepBetween(rows, found.shapes, REMOVED + 1, Infinity);
    return rows.length > 0 ? { ...found, rows, newest, ids: () => parts.column("ids") } : null;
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
  return { rows: allRows(ids.offsets.length), newest: LATEST, ids: () => ids, times, shapes };
}
