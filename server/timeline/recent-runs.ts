import { sql } from "kysely";
import { RECENT_RUNS, SPARK_RUNS, type RecentRuns } from "@/lib/runs";
import type { Outcome } from "@/lib/timeline";
import type { Store } from "./database";
import { percentile } from "./percentile";
import { readRun } from "./queries";
import { isFailure } from "./rows";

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
    p95Ms: percentile(
      runs.flatMap(({ durationMs }) => durationMs ?? []),
      0.95,
    ),
    spark: runs.slice(0, SPARK_RUNS).reverse(),
  };
}
