import clsx from "clsx";
import { useProgram } from "@/components/programs/program-ui";
import { leftMalformed, MalformedBadge, OutcomeBadge } from "@/components/timeline/outcome-badge";
import { timelineUrl } from "@/components/timeline/search-params";
import { Link } from "@/components/ui/link";
import { formatDuration } from "@/lib/event-text";
import type { TimelineEvent } from "@/lib/timeline";
import { Ago } from "./ago";
import type { RunScope } from "./use-runs";

export function LatestRuns({ events, scope }: { events: TimelineEvent[]; scope: RunScope }) {
  const { channel } = useProgram().timeline.facets;
  // A hook that listens to an event and to its family runs twice in one row.
  const runs = events.flatMap((row) =>
    row.runs
      .flatMap((run, position) =>
        run.hook === scope.hook ? { ...run, row, position, isMalformed: leftMalformed(run) } : [],
      )
      .reverse(),
  );
  const longest = Math.max(...runs.map(({ durationMs }) => durationMs ?? 0)) || 1;

  return (
    <ol className="@container divide-y text-xs">
      {runs.map(({ row, position, outcome, durationMs, isMalformed }) => (
        <li key={`${row.id} ${position}`}>
          <Link
            href={timelineUrl({ ...scope, id: row.id })}
            prefetch={false}
            className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-3 gap-y-0.5 px-4 py-2 -outline-offset-2 hover:bg-inset @xl:grid-cols-[minmax(0,1fr)_6.5rem_5.5rem_9.5rem]"
          >
            <span className="truncate">
              <code>{row.event}</code>{" "}
              {row.channel && <span className="ml-1 text-muted">{channel.label(row.channel)}</span>}
            </span>
            <span className="flex @max-xl:justify-end">
              {outcome === "ok" && isMalformed ? (
                <MalformedBadge />
              ) : (
                <OutcomeBadge outcome={outcome} event={row.event} />
              )}
            </span>
            <span className="text-muted">
              <Ago time={Date.parse(row.time)} />
            </span>
            {durationMs !== null && (
              <span className="flex items-center justify-end gap-2 tabular-nums">
                <span className="w-20">
                  <span
                    style={{ width: `${(100 * durationMs) / longest}%` }}
                    className={clsx(
                      "block h-1.5 min-w-0.5 rounded-full",
                      outcome === "error" ? "bg-bad" : "bg-accent/70",
                    )}
                  />
                </span>
                <span className="min-w-14 text-right whitespace-nowrap">{formatDuration(durationMs)}</span>
              </span>
            )}
          </Link>
        </li>
      ))}
    </ol>
  );
}
