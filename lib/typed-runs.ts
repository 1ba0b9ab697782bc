import { listOf } from "./text";
import type { Run, TimelineEvent } from "./timeline";

/** Fields of a typed hook's answer that stand for an act, and not for a new value. */
const ACTS = new Map([
  ["handled", "took over"],
  ["requireApproval", "asked for approval"],
  ["action", "ruled on the answer"],
  ["findings", "reported findings"],
]);

export function toolOf({ kind, context: { toolName } }: TimelineEvent): string | null {
  return kind === "typed" && typeof toolName === "string" ? toolName : null;
}

/** "changed params.path and asked for approval" */
export function describeChanges(changed: string[], spell = (field: string) => field): string {
  const fields = changed.filter((field) => !ACTS.has(field)).map(spell);
  const acts = changed.flatMap((field) => ACTS.get(field) ?? []);
  return [...(fields.length > 0 ? [`changed ${listOf(fields)}`] : []), ...acts].join(", and ");
}

/** "redact changed params", or null if no run changed anything. */
export function summarizeChanges(runs: Run[]): string | null {
  const changers = runs.filter(({ changed }) => changed?.length);
  const plugins = [...new Set(changers.map(({ hook }) => hook))];
  if (plugins.length === 0) return null;
  const fields = changers.flatMap(({ changed = [] }) => changed.map((path) => path.replace(/\..*/, "")));
  const who = plugins.length === 1 ? plugins[0] : `${plugins.length} plugins`;
  return `${who} ${describeChanges([...new Set(fields)])}`;
}
