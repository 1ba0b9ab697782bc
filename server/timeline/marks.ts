import { sql } from "kysely";
import { among } from "./bulk";
import type { Store } from "./database";
import { spanOf } from "./group";
import { readEntries } from "./queries";
import type { Entry } from "./rows";
import type { Mark } from "./schema";
import type { Happening } from "./sighting";
import { THROW_REACH_MS, throwsOf } from "./throws";

/** Both ends are included. */
export type Range = [from: number, to: number];

export function around(moments: { time: number }[], before: number, after = before): Range[] {
  return joined(moments.map(({ time }) => [time - before, time + after]));
}

function joined(ranges: Range[]): Range[] {
  const apart: Range[] = [];
  for (const [from, to] of ranges.toSorted(([a], [b]) => a - b)) {
    const last = apart.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else apart.push([from, to]);
  }
  return apart;
}

/** The times at which a logged error may belong to a happening, or does now. */
export function reachOf(happening: Happening): Range[] {
  const { from, to } = spanOf(happening);
  const errors = happening.filter(({ moment }) => moment === "during");
  return [[from, to], ...around([...throwsOf(happening), ...errors], THROW_REACH_MS)];
}

/** A table of the ranges, which `within` compares with. */
export function rangeTable(ranges: Range[]) {
  return sql`jsonb_each(${JSON.stringify(joined(ranges))}) as ranges`;
}

export const within = sql`time between ranges.value ->> 0 and ranges.value ->> 1`;

/** The rows of one event name that have such a mark in any of the ranges. */
export async function readMarked(
  store: Store,
  name: string,
  roles: Mark["role"][],
  ranges: Range[],
): Promise<Entry[]> {
  if (ranges.length === 0) return [];
  const { rows } = await sql<{ event: number }>`
    select event from ${rangeTable(ranges)} cross join marks
    where target = ${store.target} and name = ${name} and ${among("role", roles)} and ${within}
  `.execute(store.db);
  return readEntries(
    store,
    rows.map(({ event }) => event),
  );
}

export async function hasMark({ db, target }: Store, name: string, role: Mark["role"]): Promise<boolean> {
  const marks = db.selectFrom("marks").where("target", "=", target).where("name", "=", name);
  return (await marks.where("role", "=", role).select("event").limit(1).executeTakeFirst()) !== undefined;
}
