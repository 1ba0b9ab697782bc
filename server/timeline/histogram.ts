import type { Histogram, HistogramQuery } from "@/lib/timeline";
import { valueAt } from "./columns";
import type { Store } from "./database";
import { EARLIEST, LATEST, select, type Selection } from "./filter";
import { countTimes, keepShapes, shapeTable } from "./loops";
import { selectShapes } from "./queries";
import { scan, type Found } from "./scan";

const HOUR_MS = 60 * 60 * 1000;

/** Keeping `ids` would keep every segment's word lists in memory. */
type Counted = Omit<Found, "ids">;

/** Test runs count towards no figure, and so not towards this. */
export async function readHistogram(
  store: Store,
  query: HistogramQuery,
  signal?: AbortSignal,
): Promise<Histogram> {
  const range = { from: query.from ?? EARLIEST, to: query.to ?? LATEST };
  const selection = await withoutTests(store, await select(store, query));
  const all: Counted[] = [];
  for await (const { rows, times, shapes, newest } of scan(store, selection, { ...range, signal }))
    all.push({ rows, times, shapes, newest });

  const end = query.to ?? Date.now() + 1;
  const from = query.from ?? oldestTime(all, end) ?? end - HOUR_MS;
  const bucketMs = Math.max(1, Math.ceil((end - from) / query.buckets));

  const failedShapes = shapeTable((await select(store, { errorsOnly: true })).shapes ?? []);
  const [counts, failed] = [new Uint32Array(query.buckets), new Uint32Array(query.buckets)];
  for (const { rows, times, shapes, newest } of all) {
    countTimes(rows, times, newest, { from, bucketMs, counts });
    countTimes(keepShapes(rows, shapes, failedShapes), times, newest, { from, bucketMs, counts: failed });
  }
  return { from, bucketMs, buckets: Array.from(counts, (count, at) => ({ count, failed: failed[at] ?? 0 })) };
}

async function withoutTests(store: Store, selection: Selection): Promise<Selection> {
  const tests = new Set((await select(store, { kinds: ["test"] })).shapes);
  if (tests.size === 0) return selection;
  const shapes = selection.shapes ?? (await selectShapes(store).select("id").execute()).map(({ id }) => id);
  return { ...selection, shapes: shapes.filter((id) => !tests.has(id)) };
}

function oldestTime(all: Counted[], end: number): number | undefined {
  let oldest = end;
  for (const { rows, times } of all.toSorted((a, b) => a.times.least - b.times.least)) {
    if (times.least >= oldest) break;
    for (const row of rows) oldest = Math.min(oldest, valueAt(times, row));
  }
  return oldest < end ? oldest : undefined;
}
