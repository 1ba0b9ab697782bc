import { sql } from "kysely";
import { SAMPLED_RUNS, type ErrorGroup, type RunStats, type RunStatsQuery } from "@/lib/runs";
import type { Outcome } from "@/lib/timeline";
import type { Store } from "./database";
import { EARLIEST, LATEST, select } from "./filter";
import { groupBy } from "./group";
import { countValues } from "./loops";
import { percentile } from "./percentile";
import { readRun } from "./queries";
import { hasEnded, isFailure } from "./rows";
import { scan } from "./scan";

const MAX_ERROR_GROUPS = 50;

interface Count {
  event: string;
  outcome: Outcome;
  count: number;
}

function total(counts: Count[], isCounted: (outcome: Outcome) => boolean): number {
  return counts.reduce((sum, { outcome, count }) => sum + (isCounted(outcome) ? count : 0), 0);
}

export async function readRunStats(
  store: Store,
  { hook, from = EARLIEST }: RunStatsQuery,
): Promise<RunStats> {
  const counts = await readCounts(store, hook, from);
  const durations = await readDurations(store, hook, from);
  // Sorted once here, which makes each percentile's own sorting quick.
  const all = Float64Array.from([...durations.values()].flat()).sort();
  const [p50Ms = null, p95Ms = null, maxMs = null] = [0.5, 0.95, 1].map((share) => percentile(all, share));
  const byEvent = [...groupBy(counts, ({ event }) => event)].map(([event, own]) => ({
    event,
    count: total(own, hasEnded),
    errors: total(own, isFailure),
    p95Ms: percentile(durations.get(event) ?? [], 0.95),
  }));
  return {
    count: total(counts, hasEnded),
    errors: total(counts, isFailure),
    expected: total(counts, (outcome) => outcome === "expected"),
    latency: p50Ms === null || p95Ms === null || maxMs === null ? null : { p50Ms, p95Ms, maxMs },
    byEvent: byEvent.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count),
    errorGroups: await readErrorGroups(store, hook, from),
  };
}

async function readCounts(store: Store, hook: string, from: number): Promise<Count[]> {
  const selection = await select(store, { hooks: [hook] });
  const shapeIds = selection.shapes ?? [];
  const counts = new Uint32Array(shapeIds.reduce((last, id) => Math.max(last, id), 0) + 1);
  for await (const { rows, shapes } of scan(store, selection, { from, to: LATEST }))
    countValues(rows, shapes, counts);
  const seen = shapeIds.map((shape) => ({ shape, count: counts[shape] }));
  const { rows } = await sql<Count>`
    select name as event, run.value ->> 1 as outcome, sum(seen.value ->> 'count') as count
    from jsonb_each(${JSON.stringify(seen)}) as seen
    cross join shapes on shapes.id = seen.value ->> 'shape' cross join jsonb_each(shapes.runs) as run
    where kind = 'event' and run.value ->> 0 = ${hook} group by name, outcome
  `.execute(store.db);
  return rows;
}

/** By event. */
async function readDurations({ db, target }: Store, hook: string, from: number) {
  const { rows } = await sql<{ name: string; durations: string }>`
    select name, json_group_array(duration_ms) as durations from (
      select name, duration_ms from runs where target = ${target} and hook = ${hook} and time >= ${from}
      order by time desc limit ${SAMPLED_RUNS}
    ) where duration_ms is not null group by name
  `.execute(db);
  return new Map(rows.map(({ name, durations }) => [name, JSON.parse(durations) as number[]]));
}

async function readErrorGroups(store: Store, hook: string, from: number): Promise<ErrorGroup[]> {
  const failures = sql`
    from runs indexed by runs_failed
    where target = ${store.target} and hook = ${hook} and cause is not null`;
  const causes = await sql<Pick<ErrorGroup, "count" | "firstTime" | "lastTime"> & { cause: string }>`
    select cause, count(*) as count, min(time) as firstTime, max(time) as lastTime
    from (select cause, time ${failures} and time >= ${from} order by time desc limit ${SAMPLED_RUNS})
    group by cause order by count desc, lastTime desc limit ${MAX_ERROR_GROUPS}
  `.execute(store.db);
  const groups: ErrorGroup[] = [];
  for (const { cause, ...group } of causes.rows) {
    const latest = await sql<{ id: number; position: number }>`
      select event as id, position ${failures} and time = ${group.lastTime} and cause = ${cause}
      order by event desc, position desc limit 1
    `.execute(store.db);
    for (const { id, position } of latest.rows) {
      const run = await readRun(store, id, position);
      groups.push({ ...group, id, error: run?.error ?? cause, place: run?.errorPlace ?? null });
    }
  }
  return groups;
}
