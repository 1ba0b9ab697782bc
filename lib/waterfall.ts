import type { Run } from "./timeline";

export interface Bar {
  /** After the first handler's start. */
  startMs: number;
  durationMs: number;
}

/** A bar for each run that was timed. One that still runs reaches `elapsedMs` after the event's time. */
export function layOutRuns(runs: Run[], elapsedMs = 0): { bars: (Bar | null)[]; totalMs: number | null } {
  const origin = Math.min(...runs.map(({ startMs }) => startMs ?? Infinity));
  const bars = runs.map(({ startMs, durationMs, outcome }) => {
    if (startMs === undefined) return null;
    const length = outcome === "running" ? Math.max(0, elapsedMs - startMs) : durationMs;
    return length === null ? null : { startMs: startMs - origin, durationMs: length };
  });
  const ends = bars.flatMap((bar) => (bar ? bar.startMs + bar.durationMs : []));
  return { bars, totalMs: ends.length > 0 ? Math.max(...ends) : null };
}

export function isRunning(runs: Run[]): boolean {
  return runs.some(({ outcome }) => outcome === "running");
}
