import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import type { Histogram, HistogramQuery } from "@/lib/timeline";
import { among } from "./bulk";
import type { Store } from "./database";
import { EARLIEST, LATEST, select, selected, type Selection } from "./filter";
import { HOUR_MS } from "./schema";
import { slices } from "./slices";

/** A search for a common word reads every row that has it, and must let other work go on meanwhile. */
const BUSY_MS = 20;

/** Test runs count towards no figure, and so not towards this. */
export async function readHistogram(
  store: Store,
  query: HistogramQuery,
  signal?: AbortSignal,
): Promise<Histogram> {
  const selection = await select(store, query);
  const shapes = {
    failed: (await select(store, { errorsOnly: true })).shapes ?? [],
    tests: (await select(store, { kinds: ["test"] })).shapes ?? [],
  };
  const end = query.to ?? Date.now() + 1;
  const from = query.from ?? (await oldestTime(store, selection, end)) ?? end - HOUR_MS;
  const bucketMs = Math.max(1, Math.ceil((end - from) / query.buckets));

  const buckets: Histogram["buckets"] = [];
  let rested = performance.now();
  for (let index = 0; index < query.buckets; index++) {
    const start = from + index * bucketMs;
    // A row from a clock that runs ahead belongs in the last bucket.
    const stop = Math.min(index === query.buckets - 1 ? LATEST : start + bucketMs, query.to ?? LATEST);
    buckets.push(await countBetween(store, selection, shapes, start, stop));
    if (performance.now() - rested < BUSY_MS) continue;
    await setImmediate(undefined, { signal });
    rested = performance.now();
  }
  return { from, bucketMs, buckets };
}

async function oldestTime(store: Store, selection: Selection, end: number): Promise<number | undefined> {
  const oldestIn = async (from: number, to: number, order = sql`time`) => {
    const rows = selected(store, selection, from, to);
    return (await sql<{ time: number }>`select time ${rows} order by ${order} limit 1`.execute(store.db))
      .rows[0]?.time;
  };
  for await (const [from, to] of slices(store, selection, [EARLIEST, end], "oldest")) {
    const time = await oldestIn(from, to, selection.match ? sql`hits.rowid` : sql`time`);
    // The search index orders blocks of time, but not the rows in one.
    if (time !== undefined) return selection.match ? oldestIn(from, time + 1) : time;
  }
  return undefined;
}

async function countBetween(
  store: Store,
  selection: Selection,
  shapes: Record<"failed" | "tests", number[]>,
  from: number,
  to: number,
) {
  const { rows } = await sql<Histogram["buckets"][number]>`
    select total(count) as count, total(count) filter (where ${among("shape", shapes.failed)}) as failed
    from (${shapeCounts(store, selection, from, to)}) where not (${among("shape", shapes.tests)})
  `.execute(store.db);
  return { count: 0, failed: 0, ...rows[0] };
}

/** Rows of `shape, count`, to be summed. Whole hours come from the tallies, where those can tell. */
export function shapeCounts(store: Store, selection: Selection, from: number, to: number) {
  const { shapes, sessions, words } = selection;
  const rowsBetween = (start: number, end: number) =>
    sql`select shape, 1 as count ${selected(store, selection, start, end)}`;

  const [first, last] = [Math.ceil(from / HOUR_MS), Math.floor(to / HOUR_MS)];
  if (first >= last || sessions.length > 0 || words.length > 0) return rowsBetween(from, to);
  return sql`
    ${rowsBetween(from, first * HOUR_MS)} union all ${rowsBetween(last * HOUR_MS, to)} union all
    select shape, count from tallies
    where target = ${store.target} and hour >= ${first} and hour < ${last}
    ${shapes ? sql`and ${among("shape", shapes)}` : sql``}`;
}
