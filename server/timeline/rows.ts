import type { Outcome, Run, TimelineEvent } from "@/lib/timeline";
import type { EventRow, RunRow } from "./schema";
import type { Happening } from "./sighting";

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

const FAILURES: readonly Outcome[] = ["error", "timeout"];

export function toEvent({ id, revision, replaces, happening }: Entry): TimelineEvent {
  const [first] = happening;
  const runs = runsOf(happening);
  return {
    id,
    revision,
    time: new Date(first.time).toISOString(),
    event: first.event,
    kind: first.kind,
    sessionKey: first.sessionKey ?? null,
    session: first.session ?? null,
    runs,
    failed: first.failed === true || runs.some((run) => FAILURES.includes(run.outcome)),
    detail: first.detail ?? null,
    context: Object.fromEntries(happening.flatMap(({ context }) => Object.entries(context ?? {}))),
    sources: [...new Set(happening.map(({ source }) => source))],
    ...(replaces.length > 0 && { replaces }),
  };
}

/** A named hook has one run, and what was observed of it beats what was expected. */
function runsOf(happening: Happening): Run[] {
  const runs: Run[] = [];
  for (const seen of happening.flatMap((sighting) => sighting.runs ?? [])) {
    const { hook, outcome, durationMs = null, messages = [], error = null } = seen;
    const run = { hook, outcome, durationMs, messages, error };
    const known = hook === null ? -1 : runs.findIndex((other) => other.hook === hook);
    if (known === -1) runs.push(run);
    else if (runs[known]?.outcome === "expected") runs[known] = run;
  }
  return runs;
}

export function toRows(entry: Entry, target: number): { event: EventRow; runs: RunRow[] } {
  const event = toEvent(entry);
  const { time } = entry.happening[0];
  const searchable = [
    event.event,
    event.sessionKey,
    event.detail,
    ...event.runs.flatMap((run) => [run.hook, run.error]),
  ];
  return {
    event: {
      id: entry.id,
      target,
      revision: entry.revision,
      time,
      kind: event.kind,
      name: event.event,
      session_key: event.sessionKey,
      agent: event.session?.agent ?? null,
      channel: event.session?.channel ?? null,
      failed: event.failed ? 1 : 0,
      sources: JSON.stringify(event.sources),
      search: foldForSearch(searchable.filter(Boolean).join("\n")),
      replaces: JSON.stringify(entry.replaces),
      sightings: JSON.stringify(entry.happening),
    },
    runs: event.runs.map(({ hook, outcome, durationMs }, position) => ({
      event: entry.id,
      position,
      target,
      time,
      hook,
      outcome,
      duration_ms: durationMs,
    })),
  };
}

/** SQLite folds only ASCII, macOS decomposes Hangul, and the driver cuts a string at its first NUL. */
export function foldForSearch(text: string): string {
  return text.normalize("NFKC").toLowerCase().replaceAll("\0", "\uFFFD");
}
