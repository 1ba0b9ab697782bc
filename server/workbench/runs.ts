import { Failure } from "@/server/errors";
import type { Sighting } from "@/server/timeline/sighting";
import type { Timeline } from "@/server/timeline/timeline";

/** Of all targets together. Each may keep a core busy, and the console needs one too. */
export const MAX_RUNS_AT_ONCE = 4;

let running = 0;
let lastTime = 0;

export async function withRunSlot<Result>(run: () => Promise<Result>): Promise<Result> {
  if (running >= MAX_RUNS_AT_ONCE)
    throw new Failure("conflict", `${running} test runs are under way. Wait for one of them to end.`);
  running++;
  return run().finally(() => running--);
}

/** The store takes two rows of one millisecond for one row told twice. */
export function nextTestTime(): number {
  return (lastTime = Math.max(Date.now(), lastTime + 1));
}

/** Gives the id of the new row. */
export async function recordTest(
  timeline: Pick<Timeline, "page" | "record">,
  sighting: Sighting,
): Promise<number | null> {
  await timeline.record(sighting);
  const { time } = sighting;
  const { events } = await timeline.page({ kinds: ["test"], from: time, to: time + 1, limit: 1 });
  return events[0]?.id ?? null;
}
