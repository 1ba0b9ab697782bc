import type { Histogram, HistogramQuery, TimelineFilter } from "@/lib/timeline";
import { valueAt } from "./columns";
import type { Store } from "./database";
import { EARLIEST, LATEST, select } from "./filter";
import { scan, shapeTable, type Found } from "./scan";

const HOUR_MS = 60 * 60 * 1000;

/** Test runs count towards no figure, and so not towards this. */
export async function readHistogram(
  store: Store,
  query: HistogramQuery,
  signal?: AbortSignal,
): Promise<Histogram> {
  const range = { from: query.from ?? EARLIEST, to: query.to ?? LATEST };
  const all: Found[] = [];
  for await (const found of scan(store, await select(store, query), { ...range, signal })) all.push(found);

  const shapesOf = async (filter: TimelineFilter) => shapeTable((await select(store, filter)).shapes ?? []);
  const [failed, tests] = [await shapesOf({ errorsOnly: true }), await shapesOf({ kinds: ["test"] })];
  const end = query.to ?? Date.now() + 1;
  const from = query.from ?? oldestTime(all, end) ?? end - HOUR_MS;
  const bucketMs = Math.max(1, Math.ceil((end - from) / query.buckets));

  const buckets = Array.from({ length: query.buckets }, () => ({ count: 0, failed: 0 }));
  for (const { rows, times, shapes } of all) {
    for (const row of rows) {
      const shape = valueAt(shapes, row);
      // A row from a clock that runs ahead belongs in the last bucket.
      const bucket =
        buckets[Math.min(Math.floor((valueAt(times, row) - from) / bucketMs), buckets.length - 1)];
      if (!bucket || tests[shape] === 1) continue;
      bucket.count += 1;
      bucket.failed += failed[shape] ?? 0;
    }
  }
  return { from, bucketMs, buckets };
}

function oldestTime(all: Found[], end: number): number | undefined {
  let oldest = end;
  for (const { rows, times } of all.toSorted((a, b) => a.times.least - b.times.least)) {
    if (times.least >= oldest) break;
    for (const row of rows) oldest = Math.min(oldest, valueAt(times, row));
  }
  return oldest < end ? oldest : undefined;
}
