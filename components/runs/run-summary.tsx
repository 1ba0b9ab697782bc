import { formatDuration } from "@/lib/event-text";
import type { RecentRuns } from "@/lib/runs";
import { Ago } from "./ago";
import { Sparkline } from "./sparkline";

/** A card's line on its latest runs. */
export function RunSummary({ runs: { last, p95Ms, spark } }: { runs: RecentRuns }) {
  return (
    <div className="mt-2 flex min-h-4 items-center justify-between gap-3 text-xs text-muted">
      <p>
        Ran <Ago time={last.time} />
        {p95Ms !== null && ` · p95 ${formatDuration(p95Ms)}`}
      </p>
      {p95Ms !== null && <Sparkline spark={spark} />}
    </div>
  );
}
