import type { Problem } from "@/lib/problem";
import { FLAKY, type RecentRuns } from "@/lib/runs";
import { clockTime, code } from "@/server/wording";
import { quote } from "./check";

/** A block is a hook doing its job, and is not among the failures. */
export function checkRuns({ last, spark, failingStreak }: RecentRuns): Problem[] {
  const latest = spark.slice(-FLAKY.of);
  const errors = latest.filter(({ failed }) => failed).length;
  const isFlaky = errors >= FLAKY.errors && latest.slice(-FLAKY.mendedAfter).some(({ failed }) => failed);
  if (failingStreak === 0 && !isFlaky) return [];

  const summary = errors === 1 ? "Its last run failed" : `${errors} of its last ${latest.length} runs failed`;
  const ending =
    last.outcome === "timeout"
      ? "ran out of time"
      : `failed${last.error ? ` with ${quote(last.error)}` : ""}`;
  const detail =
    failingStreak > 0 ? `On ${code(last.event)} at ${clockTime(last.time)} it ${ending}.` : `${summary}.`;
  return [
    {
      code: "failing",
      severity: "warning",
      step: "fired",
      summary,
      message: `${detail} A hook that fails blocks nothing, unless \`onFailure\` is \`block\`.`,
      fix: { label: "See runs", tab: "runs" },
    },
  ];
}
