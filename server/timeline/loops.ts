import type { Column } from "./columns";

// The loops that a query runs a million times. Each is a small function that reads its arrays itself, and never
// past their ends, which lets V8 compile it to a few instructions. `rows` are places in a segment's columns.

/** 1 for each of some shapes, by id. It ends at the highest of them. */
export type ShapeTable = Uint8Array;

export function shapeTable(shapes: number[]): ShapeTable {
  const table = new Uint8Array(shapes.reduce((last, id) => Math.max(last, id), 0) + 1);
  for (const id of shapes) table[id] = 1;
  return table;
}

let counting = new Uint32Array();

/** Copied, which is far quicker than counting again. */
export function allRows(size: number): Uint32Array {
  if (counting.length < size) counting = Uint32Array.from({ length: size }, (_, row) => row);
  return counting.slice(0, size);
}

export function rowsMarked(marks: Uint8Array, wanted: number): Uint32Array {
  const rows = new Uint32Array(marks.length);
  let count = 0;
  for (let row = 0; row < marks.length; row++) if (marks[row] === wanted) rows[count++] = row;
  return rows.subarray(0, count);
}

// These three overwrite `rows`.

export function keepAmong(rows: Uint32Array, { least, offsets }: Column, values: number[]): Uint32Array {
  const wanted = Float64Array.from(values, (value) => value - least);
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] ?? 0;
    for (let each = 0; each < wanted.length; each++) if (offsets[row] === wanted[each]) rows[count++] = row;
  }
  return rows.subarray(0, count);
}

export function keepBetween(
  rows: Uint32Array,
  { least, offsets }: Column,
  from: number,
  to: number,
): Uint32Array {
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] ?? 0;
    const value = least + (offsets[row] ?? 0);
    if (value >= from && value < to) rows[count++] = row;
  }
  return rows.subarray(0, count);
}

export function keepShapes(rows: Uint32Array, { least, offsets }: Column, table: ShapeTable): Uint32Array {
  const byOffset = table.subarray(least);
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] ?? 0;
    const offset = offsets[row] ?? 0;
    rows[count] = row;
    if (offset < byOffset.length) count += byOffset[offset] ?? 0;
  }
  return rows.subarray(0, count);
}

/** Adds each row to `counts`, by its value. */
export function countValues(rows: Uint32Array, { least, offsets }: Column, counts: Uint32Array): void {
  for (let at = 0; at < rows.length; at++) {
    const value = (least | 0) + (offsets[rows[at] ?? 0] ?? 0);
    counts[value] = (counts[value] ?? 0) + 1;
  }
}

/** Buckets of time. A row from a clock that runs ahead belongs in the last. */
export interface Buckets {
  from: number;
  bucketMs: number;
  counts: Uint32Array;
}

/** No row may be before `from`, or after `newest`. */
export function countTimes(
  rows: Uint32Array,
  { least, offsets }: Column,
  newest: number,
  { from, bucketMs, counts }: Buckets,
): void {
  const bucketOf = (time: number) => Math.min(Math.max(time - from, 0) / bucketMs, counts.length - 1) | 0;
  const first = bucketOf(least);
  if (first === bucketOf(newest)) {
    counts[first] = (counts[first] ?? 0) + rows.length;
    return;
  }
  for (let at = 0; at < rows.length; at++) {
    const bucket = bucketOf(least + (offsets[rows[at] ?? 0] ?? 0));
    counts[bucket] = (counts[bucket] ?? 0) + 1;
  }
}
