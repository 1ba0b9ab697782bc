import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import type { Store } from "./database";
import type { Selection } from "./filter";
import type { Range } from "./marks";

/** Reading this many rows takes a few tens of milliseconds. */
const SLICE_ROWS = 20_000;

/**
 * A range of time, `from <= time < to`, in parts to read one by one from its newest or oldest end. Only a
 * broad search is split: it may read most of the history to find nothing, and must let other work go on.
 */
export async function* slices(
  store: Store,
  { isBroad }: Pick<Selection, "isBroad">,
  [from, to]: Range,
  first: "newest" | "oldest",
): AsyncGenerator<Range> {
  while (isBroad) {
    const { rows } = await sql<{ time: number }>`
      select time from events where target = ${store.target} and time >= ${from} and time < ${to}
      order by time ${first === "newest" ? sql`desc` : sql`asc`} limit 1 offset ${SLICE_ROWS}
    `.execute(store.db);
    const edge = rows[0]?.time;
    if (edge === undefined) break;
    yield first === "newest" ? [edge, to] : [from, edge + 1];
    [from, to] = first === "newest" ? [from, edge] : [edge + 1, to];
    await setImmediate();
  }
  yield [from, to];
}
