import { formatDuration } from "@/lib/event-text";
import { SPARK_RUNS, type RecentRuns } from "@/lib/runs";
import { count } from "@/lib/text";

const STEP = 4;
const WIDTH = SPARK_RUNS * STEP;
const BASE = 15;
const SHORTEST = 2;

/** A bar for each run, the latest on the right. One that failed is red, and has a dot below it. */
export function Sparkline({ spark }: Pick<RecentRuns, "spark">) {
  const longest = Math.max(...spark.map(({ durationMs }) => durationMs ?? 0));
  const bars = spark.map(({ durationMs, failed }, index) => {
    const x = WIDTH - (spark.length - index - 0.5) * STEP;
    const height = SHORTEST + Math.round(((BASE - SHORTEST) * (durationMs ?? 0)) / (longest || 1));
    return { failed, line: `M${x} ${BASE}v-${height}${failed ? `M${x} ${BASE + 2}v2` : ""}` };
  });
  const failures = bars.filter(({ failed }) => failed);
  const path = (some: typeof bars) => some.map(({ line }) => line).join("");
  return (
    <svg
      role="img"
      aria-label={`Last ${count(spark.length, "run")}: ${failures.length} failed, the longest took ${formatDuration(longest)}`}
      width={WIDTH}
      height={BASE + 4}
      strokeWidth={STEP - 1.5}
      className="-my-1 shrink-0"
    >
      {/* Marks the places of runs to come. Without them, two failures read as "!!". */}
      <path
        d={`M${STEP / 4} ${BASE - 1}h${WIDTH - spark.length * STEP}`}
        strokeWidth={SHORTEST}
        strokeDasharray={STEP / 2}
        className="stroke-edge/40"
      />
      <path d={path(bars.filter(({ failed }) => !failed))} className="stroke-accent/70" />
      <path d={path(failures)} className="stroke-bad" />
    </svg>
  );
}
