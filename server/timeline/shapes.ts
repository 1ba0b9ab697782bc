import type { TimelineEvent } from "@/lib/timeline";
import { among, insertAll, withRows } from "./bulk";
import type { Store } from "./database";
import { shapeOf } from "./derive";
import { groupBy } from "./group";
import type { EventRow, Shape } from "./schema";

/** Counts each event towards its shape, which is stored if it is new. Returns each event's shape id. */
export async function countShapes(store: Store, events: TimelineEvent[]): Promise<number[]> {
  const { db, target } = store;
  const tallies = new Map<string, Shape & { target: number; signature: string; count: number }>();
  const signatures = events.map(shapeOf).map((shape) => {
    const signature = JSON.stringify(Object.values(shape));
    const tally = tallies.get(signature) ?? { ...shape, target, signature, count: 0 };
    if (tally.count++ === 0) tallies.set(signature, tally);
    return tally.signature;
  });
  await insertAll(
    store,
    "shapes",
    [...tallies.values()],
    "on conflict do update set count = count + excluded.count",
  );

  const stored = await db
    .selectFrom("shapes")
    .select(["signature", "id"])
    .where("target", "=", target)
    .where(among("signature", [...tallies.keys()]))
    .execute();
  const ids = new Map(stored.map(({ signature, id }) => [signature, id]));
  return signatures.map((signature) => ids.get(signature) ?? NaN);
}

/** A shape goes with the last of its rows. */
export async function discountShapes(store: Store, removed: EventRow[]): Promise<void> {
  const byShape = groupBy(removed, ({ shape }) => shape);
  const counts = Array.from(byShape, ([id, rows]) => [id, rows.length]);
  await withRows(store, "update shapes set count = count - column2 from (VALUES) where id = column1", counts);
  await store.db
    .deleteFrom("shapes")
    .where(among("id", [...byShape.keys()]))
    .where("count", "=", 0)
    .execute();
}
