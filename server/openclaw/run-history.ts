import type { RecentRuns } from "@/lib/runs";
import type { Run, TimelineFilter } from "@/lib/timeline";
import type { Timeline } from "@/server/timeline/timeline";
import { lastMemoryWrite } from "./bundled/boot-file";
import { SLOW_MS } from "./checks/runs";
import type { Install } from "./install";
import type { LastRun } from "./ladder/rung";

const RUNS_TO_CHECK = 20;

export type PastRun = Run & { time: number; event: string };

/** What the timeline holds on each hook, by name. */
export interface RunHistory {
  recent: ReadonlyMap<string, RecentRuns>;
  /** The latest runs in full, newest first, of only those hooks whose figures call for a closer look. */
  detailed: ReadonlyMap<string, PastRun[]>;
  /** Newest first. */
  unfinished: PastRun[];
  /** By event. `isOver` is false while one of its handlers has not returned. */
  latestTraced: ReadonlyMap<string, { time: number; hooks: (string | null)[]; isOver: boolean }>;
}

export type RunSource = Pick<Timeline, "recentRuns" | "latestTraced" | "page">;

export async function readRunHistory(timeline: RunSource): Promise<RunHistory> {
  async function runsOf(filter: TimelineFilter) {
    const { events } = await timeline.page({ ...filter, limit: RUNS_TO_CHECK });
    return events.flatMap(({ id, time, event, runs }) =>
      runs.map((run) => ({ ...run, id, event, time: Date.parse(time) })).reverse(),
    );
  }
  const [recent, traced, underWay] = await Promise.all([
    timeline.recentRuns?.() ?? new Map(),
    timeline.latestTraced?.() ?? new Map(),
    runsOf({ outcomes: ["running"] }),
  ]);

  const bootstrappers = traced.get("agent:bootstrap")?.hooks ?? [];
  const detailed = new Map<string, PastRun[]>();
  for (const [name, { spark }] of recent) {
    const isSuspect = spark.some(({ failed, durationMs }) => failed || (durationMs ?? 0) >= SLOW_MS);
    if (!isSuspect && !bootstrappers.includes(name)) continue;
    const runs = await runsOf({ hooks: [name] });
    detailed.set(
      name,
      runs.filter(({ hook }) => hook === name),
    );
  }

  const unfinished = underWay.filter(({ outcome }) => outcome === "running");
  const latestTraced = new Map(
    [...traced].map(([event, { id, time, hooks }]) => [
      event,
      { time, hooks, isOver: !unfinished.some((run) => run.id === id) },
    ]),
  );
  return { recent, detailed, unfinished, latestTraced };
}

export function lastRunsOf({ recent }: RunHistory, install: Install): Map<string, LastRun> {
  const lastRuns = new Map<string, LastRun>([...recent].map(([name, { last }]) => [name, last]));
  const memory = lastMemoryWrite(install);
  if (memory && memory.time > (lastRuns.get("session-memory")?.time ?? 0))
    lastRuns.set("session-memory", { ...memory, outcome: "ok" });
  return lastRuns;
}
