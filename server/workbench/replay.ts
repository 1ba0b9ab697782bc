import { MASK, type Json } from "@/lib/settings";
import type { ReplayGap } from "@/lib/test-run";
import type { TimelineEvent } from "@/lib/timeline";
import { Failure, refuse } from "@/server/errors";
import { isFailure } from "@/server/timeline/rows";
import type { Timeline } from "@/server/timeline/timeline";

export const STAND_IN = "(not recorded)";
export const FROM_SAMPLE = "The sample's value stands in.";
export const PLACEHOLDER = "A placeholder stands in.";

const CAUSES: Record<ReplayGap["why"], string> = {
  text: "Text is recorded only if you opt in.",
  never: "This is never recorded.",
  size: "This was too large to record whole.",
  unseen: "The recorder did not see this event.",
  masked: "A secret in this was masked.",
};

export function gap(path: string, why: ReplayGap["why"], filling?: string): ReplayGap {
  return { path, why, filled: filling !== undefined, note: [CAUSES[why], filling].filter(Boolean).join(" ") };
}

export function maskedGaps(value: Json, at: string[] = []): ReplayGap[] {
  if (typeof value === "string") return value.includes(MASK) ? [gap(at.join("."), "masked")] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => maskedGaps(member, [...at, key]));
}

/** Those that failed come first. */
export function hooksOfRow({ runs }: TimelineEvent): string[] {
  const failedFirst = runs.toSorted((a, b) => Number(isFailure(b.outcome)) - Number(isFailure(a.outcome)));
  return [...new Set(failedFirst.flatMap(({ hook }) => hook ?? []))];
}

export async function rowToReplay(timeline: Pick<Timeline, "event">, id: number): Promise<TimelineEvent> {
  const row = await timeline.event(id);
  if (!row) throw new Failure("not-found", `There is no event ${id} in the history.`);
  if (row.kind === "notice") refuse(`\`${row.event}\` is a notice, which no hook listens to.`);
  if (row.kind === "typed") refuse(`\`${row.event}\` is a plugin's typed hook, which cannot be replayed.`);
  return row;
}
