import * as z from "zod";
import type { Place } from "./problem";
import type { Outcome } from "./timeline";

// Figures count only runs that were observed to end.

/** A hook that fails now and then is failing while this many of its latest runs failed, until it mends. */
export const FLAKY = { errors: 3, of: 10, mendedAfter: 5 };

/** A hook's latest runs, at most `RECENT_RUNS` of them. */
export interface RecentRuns {
  last: { id: number; time: number; event: string; outcome: Outcome; error: string | null };
  count: number;
  errors: number;
  /** How many of the very latest failed, one after another. */
  failingStreak: number;
  /** Null where no run was timed. */
  p95Ms: number | null;
  /** The last `SPARK_RUNS`, oldest first. */
  spark: { durationMs: number | null; failed: boolean }[];
}

export const RECENT_RUNS = 100;
export const SPARK_RUNS = 24;

export const runStatsQuery = z.object({
  hook: z.string().min(1).max(1000),
  /** Epoch milliseconds. Without it, the whole history. */
  from: z.number().int().optional(),
});

export type RunStatsQuery = z.infer<typeof runStatsQuery>;

/** Errors that differ only in numbers, ids and the like. */
export interface ErrorGroup {
  /** The latest one's text, place and row. */
  error: string;
  place: Place | null;
  id: number;
  count: number;
  firstTime: number;
  lastTime: number;
}

/** Counts are of every run. Latency is of this many of the latest, and error groups of this many errors. */
export const SAMPLED_RUNS = 10_000;

export interface RunStats {
  count: number;
  errors: number;
  /** Runs that were due and that nothing observed. They are in no other figure. */
  expected: number;
  latency: { p50Ms: number; p95Ms: number; maxMs: number } | null;
  byEvent: { event: string; count: number; errors: number; p95Ms: number | null }[];
  /** Most frequent first. */
  errorGroups: ErrorGroup[];
}

/** How often one event was seen on one channel. */
export interface EventCount {
  event: string;
  channel: string | null;
  count: number;
  lastTime: number;
}

/** A row in which every handler was traced to its end. */
export interface LatestTraced {
  id: number;
  time: number;
  /** In the order they ran. Null for a handler that could not be named. */
  hooks: (string | null)[];
}
