import type { LatestTraced, RecentRuns } from "@/lib/runs";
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
  /** By event, the latest whose handlers have all returned. */
  latestTraced: ReadonlyMap<string, LatestTraced>;
}

export type RunSource = Pick<Timeline, "recentRuns" | "latestTraced" | "page">;

export async function readRunHistory(timeline: RunSource): Promise<RunHistory> {
  async function runsOf(filter: TimelineFilter) {
    // Hooks are judged with no history too, and the timeline says what is wrong with it.
    const { events } = await timeline
      .page({ ...filter, kinds: ["event"], limit: RUNS_TO_CHECK })
      .catch(() => ({ events: [] }));
    return events.flatMap(({ time, event, runs }) =>
      runs.map((run) => ({ ...run, event, time: Date.parse(time) })).reverse(),
    );
  }
  const [recent, latestTraced, underWay] = await Promise.all([
    timeline.recentRuns(),
    timeline.latestTraced(),
    runsOf({ outcomes: ["running"] }),
  ]);

  const bootstrappers = latestTraced.get("agent:bootstrap")?.hooks ?? [];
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
  return { recent, detailed, unfinished, latestTraced };
}

export function lastRunsOf({ recent }: RunHistory, install: Install): Map<string, LastRun> {
  const lastRuns = new Map<string, LastRun>([...recent].map(([name, { last }]) => [name, last]));
  const memory = lastMemoryWrite(install);
  if (memory && memory.time > (lastRuns.get("session-memory")?.time ?? 0))
    lastRuns.set("session-memory", { ...memory, outcome: "ok" });
  return lastRuns;
}
