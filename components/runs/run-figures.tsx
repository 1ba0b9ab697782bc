import clsx from "clsx";
import { timelineUrl } from "@/components/timeline/search-params";
import { Link } from "@/components/ui/link";
import { formatDuration } from "@/lib/event-text";
import { formatShare } from "@/lib/run-text";
import type { RunStats } from "@/lib/runs";
import { count } from "@/lib/text";
import type { RunScope } from "./use-runs";

const NONE = "–";

const timeOf = (ms: number | null | undefined) => (typeof ms === "number" ? formatDuration(ms) : NONE);

export function RunFigures({ stats }: { stats: RunStats }) {
  const { errors, expected, latency } = stats;
  const figures = [
    { label: "Runs", value: stats.count.toLocaleString("en") },
    { label: "Errors", value: stats.count > 0 ? errors.toLocaleString("en") : NONE, isBad: errors > 0 },
    {
      label: "Error rate",
      value: stats.count > 0 ? formatShare(errors, stats.count) : NONE,
      isBad: errors > 0,
    },
    { label: "Median", value: timeOf(latency?.p50Ms) },
    { label: "p95", value: timeOf(latency?.p95Ms) },
    { label: "Slowest", value: timeOf(latency?.maxMs) },
  ];
  return (
    <section aria-label="Figures" className="card px-4 py-3">
      <dl className="grid grid-cols-3 gap-3 sm:grid-cols-6 lg:max-xl:grid-cols-3">
        {figures.map(({ label, value, isBad }) => (
          <div key={label}>
            <dt className="text-xs text-muted">{label}</dt>
            <dd className={clsx("text-lg font-semibold tabular-nums", isBad && "text-bad")}>{value}</dd>
          </div>
        ))}
      </dl>
      {expected > 0 && (
        <p className="mt-2 text-xs text-muted">
          These leave out {count(expected, "expected run")} that nothing observed.
        </p>
      )}
    </section>
  );
}

export function EventFigures({ byEvent, scope }: Pick<RunStats, "byEvent"> & { scope: RunScope }) {
  return (
    <table className="my-1.5 w-full text-right text-xs tabular-nums [&_:is(td,th)]:py-1.5 [&_:is(td,th)]:pr-4">
      <thead className="whitespace-nowrap text-muted">
        <tr className="*:font-normal">
          <th className="pl-4 text-left">Event</th>
          <th>Runs</th>
          <th>Errors</th>
          <th>p95</th>
        </tr>
      </thead>
      <tbody>
        {byEvent.map(({ event, count, errors, p95Ms }) => (
          <tr key={event} className="[&>td]:whitespace-nowrap">
            <th scope="row" className="pl-4 text-left">
              <Link href={timelineUrl({ ...scope, event })} prefetch={false} className="link font-mono">
                {event}
              </Link>
            </th>
            <td>{count.toLocaleString("en")}</td>
            <td className={clsx(errors > 0 && "font-semibold text-bad")}>{errors.toLocaleString("en")}</td>
            <td>{timeOf(p95Ms)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
