import { sql } from "kysely";
import {
  RECENT_RUNS,
  SPARK_RUNS,
  type ErrorGroup,
  type RecentRuns,
  type RunStats,
  type RunStatsQuery,
} from "@/lib/runs";
import type { Outcome, Run } from "@/lib/timeline";
import type { Store } from "./database";
import { LATEST, EARLIEST, select } from "./filter";
import { countBetween } from "./histogram";
import { readEvent } from "./queries";
import { isFailure } from "./rows";

const MAX_ERROR_GROUPS = 50;

/** By nearest rank, so it is always a time that was measured. */
function percentile(sorted: Float64Array, share: number): number | null {
  return sorted[Math.ceil(sorted.length * share) - 1] ?? null;
}

function sortedTimes(durations: (number | null)[]): Float64Array {
  return new Float64Array(durations.filter((duration) => duration !== null)).sort();
}

async function readRun(store: Store, id: number, position: number): Promise<Run | undefined> {
  return (await readEvent(store, id))?.runs[position];
}

/** Reads again only the hooks whose runs have changed since it was last called, in any process. */
export function recentRunsReader(store: Store): () => Promise<Map<string, RecentRuns>> {
  let cache = new Map<string, { revision: number; runs: RecentRuns | null }>();
  return async () => {
    const hooks = await store.db
      .selectFrom("latest")
      .select(["name", "revision"])
      .where("target", "=", store.target)
      .where("kind", "=", "hook")
      .execute();
    const fresh: typeof cache = new Map();
    for (const { name, revision } of hooks) {
      const known = cache.get(name);
      fresh.set(
        name,
        known?.revision === revision ? known : { revision, runs: await readRecent(store, name) },
      );
    }
    cache = fresh;
    return new Map([...fresh].flatMap(([name, { runs }]) => (runs ? [[name, runs]] : [])));
  };
}

type PackedRun = [
  Outcome,
  durationMs: number | null,
  time: number,
  id: number,
  position: number,
  name: string,
];

async function readRecent(store: Store, hook: string): Promise<RecentRuns | null> {
  // As JSON, which is several times quicker than the driver's rows.
  const { rows } = await sql<{ runs: string }>`
    select json_group_array(json_array(outcome, duration_ms, time, event, position, name)) as runs from (
      select * from runs where target = ${store.target} and hook = ${hook}
      order by time desc, event desc, position desc limit ${RECENT_RUNS}
    )
  `.execute(store.db);
  const packed = JSON.parse(rows[0]?.runs ?? "[]") as PackedRun[];
  if (!packed[0]) return null;
  const [outcome, , time, id, position, event] = packed[0];
  const error = outcome === "ok" ? null : ((await readRun(store, id, position))?.error ?? null);
  const runs = packed.map(([ended, durationMs]) => ({ durationMs, failed: isFailure(ended) }));
  const lastGood = runs.findIndex(({ failed }) => !failed);
  return {
    last: { id, time, event, outcome, error },
    count: runs.length,
    errors: runs.filter(({ failed }) => failed).length,
    failingStreak: lastGood === -1 ? runs.length : lastGood,
    p95Ms: percentile(sortedTimes(runs.map(({ durationMs }) => durationMs)), 0.95),
    spark: runs.slice(0, SPARK_RUNS).reverse(),
  };
}

export async function readRunStats(
  store: Store,
  { hook, from = EARLIEST }: RunStatsQuery,
): Promise<RunStats> {
  const ofHook = sql`runs where target = ${store.target} and hook = ${hook} and time >= ${from}`;
  const { rows } = await sql<{ event: string; count: number; errors: number; durations: string }>`
    select name as event, count(*) as count, count(cause) as errors,
      json_group_array(duration_ms) filter (where duration_ms is not null) as durations
    from ${ofHook} group by name order by count desc, name
  `.execute(store.db);
  const byEvent = rows.map((row) => ({ ...row, durations: JSON.parse(row.durations) as number[] }));
  const times = sortedTimes(byEvent.flatMap(({ durations }) => durations));
  const [p50Ms = null, p95Ms = null, maxMs = null] = [0.5, 0.95, 1].map((share) => percentile(times, share));

  const causes = await sql<Pick<ErrorGroup, "count" | "firstTime" | "lastTime"> & { cause: string }>`
    select cause, count(*) as count, min(time) as firstTime, max(time) as lastTime
    from ${ofHook} and cause is not null
    group by cause order by count desc, lastTime desc limit ${MAX_ERROR_GROUPS}
  `.execute(store.db);
  const errorGroups: ErrorGroup[] = [];
  for (const { cause, ...group } of causes.rows) {
    const latest = await sql<{ id: number; position: number }>`
      select event as id, position from ${ofHook} and time = ${group.lastTime} and cause = ${cause}
      order by event desc, position desc limit 1
    `.execute(store.db);
    for (const { id, position } of latest.rows) {
      const run = await readRun(store, id, position);
      errorGroups.push({ ...group, id, error: run?.error ?? cause, place: run?.errorPlace ?? null });
    }
  }

  const due = await select(store, { hooks: [hook], outcomes: ["expected"] }, "event");
  return {
    count: byEvent.reduce((sum, { count }) => sum + count, 0),
    errors: byEvent.reduce((sum, { errors }) => sum + errors, 0),
    expected: (await countBetween(store, due, [], from, LATEST)).count,
    latency: p50Ms === null || p95Ms === null || maxMs === null ? null : { p50Ms, p95Ms, maxMs },
    byEvent: byEvent.map(({ durations, ...row }) => ({
      ...row,
      p95Ms: percentile(sortedTimes(durations), 0.95),
    })),
    errorGroups,
  };
}
