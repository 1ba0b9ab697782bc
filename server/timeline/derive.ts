import { familyOf } from "@/lib/event-filter";
import type { TimelineEvent } from "@/lib/timeline";
import { hasEnded, isFailure } from "./rows";
import type { RunRow, Shape } from "./schema";

const CAUSE_LENGTH = 200;

export function shapeOf({ kind, event, session, channel, failed, traced, runs }: TimelineEvent): Shape {
  return {
    kind,
    name: event,
    family: familyOf(event),
    agent: session?.agent ?? null,
    channel,
    failed: failed ? 1 : 0,
    traced: traced ? 1 : 0,
    running: runs.some(({ outcome }) => outcome === "running") ? 1 : 0,
    runs: JSON.stringify(runs.map(({ hook, outcome }) => [hook, outcome])),
  };
}

/** The runs that figures count. */
export function runRows(target: number, time: number, { id, kind, event, runs }: TimelineEvent): RunRow[] {
  if (kind !== "event") return [];
  return runs.flatMap(({ hook, outcome, durationMs, error }, position) => {
    if (hook === null || !hasEnded(outcome)) return [];
    const cause = isFailure(outcome) ? causeOf(error ?? outcome) : null;
    return { target, hook, time, event: id, position, name: event, outcome, duration_ms: durationMs, cause };
  });
}

function causeOf(error: string): string {
  return error
    .slice(0, 2 * CAUSE_LENGTH)
    .replace(/[\w-]+/g, (word) => (/\d/.test(word) ? "#" : word))
    .slice(0, CAUSE_LENGTH);
}
