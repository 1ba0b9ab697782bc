import clsx from "clsx";
import { TriangleAlert } from "lucide-react";
import { useStatus } from "@/components/api/client";
import { timelineUrl } from "@/components/timeline/search-params";
import { Link } from "@/components/ui/link";
import { countIn, type Column } from "@/lib/event-columns";
import type { MappedEvent } from "@/lib/event-map";

const CELL = "flex h-6 items-center justify-center gap-1 rounded-md px-2 tabular-nums @4xl:w-18 @4xl:px-0";
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

const formatCount = (count: number) => (count < 100_000 ? count.toLocaleString("en") : COMPACT.format(count));

/** Cells below the map's column heads. A narrow map has none, so there each cell names its channel. */
export function ChannelCounts({ event, columns }: { event: MappedEvent; columns: Column[] }) {
  const isUnwatched = useStatus()?.recorder?.state === "absent" && event.needsRecorder;
  if (event.seen.length === 0 && event.gaps.length === 0) {
    return (
      <p className="text-xs text-muted @4xl:text-right">{isUnwatched ? "Needs the recorder" : "Not seen"}</p>
    );
  }

  return (
    <ul aria-label="Times seen" className="flex flex-wrap gap-1 text-xs @4xl:justify-end">
      {columns.map((column) => (
        <Cell key={column.channel} event={event} column={column} count={countIn(event, column, columns)} />
      ))}
    </ul>
  );
}

function Cell({
  event,
  column: { channel, label },
  count,
}: {
  event: MappedEvent;
  column: Column;
  count: number;
}) {
  const name = <span className="@4xl:sr-only">{label} </span>;
  if (count > 0) {
    const filled = clsx(CELL, "bg-accent/8 font-medium");
    const content = (
      <>
        {name}
        {formatCount(count)}
      </>
    );
    return channel === null ? (
      <li className={filled}>{content}</li>
    ) : (
      <li>
        <Link
          href={timelineUrl({ event: event.name, channel })}
          prefetch={false}
          className={clsx(filled, "relative hover:bg-accent/15")}
        >
          {content}
        </Link>
      </li>
    );
  }

  const gap = event.gaps.find(({ channels }) => channel !== null && channels.includes(channel));
  if (!gap)
    return <li aria-hidden className={clsx(CELL, "text-muted before:content-['·'] @max-4xl:hidden")} />;
  const isWarning = gap.severity === "warning";
  return (
    <li
      className={clsx(
        CELL,
        "border border-dashed",
        isWarning ? "border-warning font-medium text-warning" : "border-edge text-muted",
      )}
    >
      {isWarning && <TriangleAlert size={11} />}
      {name}never
    </li>
  );
}
