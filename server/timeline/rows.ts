import type { Outcome, Run, TimelineEvent } from "@/lib/timeline";
import type { EventRow } from "./schema";
import type { Happening, SeenRun } from "./sighting";

export interface Entry {
  id: number;
  revision: number;
  replaces: number[];
  happening: Happening;
}

export const entryColumns = ["id", "revision", "replaces", "sightings"] as const;

export function toEntry(row: Pick<EventRow, (typeof entryColumns)[number]>): Entry {
  return {
    id: row.id,
    revision: row.revision,
    replaces: JSON.parse(row.replaces) as number[],
    happening: JSON.parse(row.sightings) as Happening,
  };
}

export function isFailure(outcome: Outcome): boolean {
  return outcome === "error" || outcome === "timeout";
}

export function hasEnded(outcome: Outcome): boolean {
  return outcome !== "running" && outcome !== "expected";
}

export function toEvent({ id, revision, replaces, happening }: Entry): TimelineEvent {
  const [first] = happening;
  const traced = happening.find((sighting) => sighting.traced);
  const runs = traced ? (traced.runs ?? []).map(toRun) : piecedRuns(happening);
  return {
    id,
    revision,
    time: new Date(first.time).toISOString(),
    event: first.event,
    kind: first.kind,
    sessionKey: first.sessionKey ?? null,
    session: first.session ?? null,
    channel: happening.find(({ channel }) => channel)?.channel ?? first.session?.channel ?? null,
    runs,
    traced: traced !== undefined,
    failed: first.failed === true || runs.some((run) => isFailure(run.outcome)),
    detail: first.detail ?? null,
    context: happening.map(({ context = {} }) => context).reduce(fillIn),
    omitted: happening.map(({ omitted = {} }) => omitted).reduce(fillIn),
    sources: [...new Set(happening.map(({ source }) => source))],
    ...(replaces.length > 0 && { replaces }),
  };
}

const fillIn = <Fields>(known: Fields, more: Fields) => ({ ...more, ...known });

function toRun({ hook, outcome, durationMs = null, messages = [], error = null, ...more }: SeenRun): Run {
  return { hook, outcome, durationMs, messages, error, ...more };
}

/** Without a trace, a named hook has one run, and what was observed of it beats what was expected. */
function piecedRuns(happening: Happening): Run[] {
  const runs: Run[] = [];
  for (const sighting of happening)
    for (const run of sighting.runs ?? []) {
      const known = run.hook === null ? -1 : runs.findIndex(({ hook }) => hook === run.hook);
      if (known === -1) runs.push(toRun(run));
      else if (runs[known]?.outcome === "expected") runs[known] = toRun(run);
    }
  return runs;
}
