import clsx from "clsx";
import { CircleDashed } from "lucide-react";
import { useEffect, type ComponentProps } from "react";
import { Chip } from "@/components/ui/chip";
import { Text } from "@/components/ui/text";
import { TONE_TEXT, ToneIcon } from "@/components/ui/tone";
import { describeSession, summarizeRuns } from "@/lib/event-text";
import { clockTime } from "@/lib/local-time";
import type { TimelineEvent } from "@/lib/timeline";

export const rowId = (id: number) => `event-${id}`;

interface EventRowProps extends ComponentProps<"div"> {
  event: TimelineEvent;
  /** Given for a row that arrived live: the rows that have had their flash. */
  flashed: WeakSet<TimelineEvent> | null;
}

export function EventRow({ event, flashed, ...props }: EventRowProps) {
  useEffect(() => {
    if (!flashed || flashed.has(event)) return;
    flashed.add(event);
    document.getElementById(rowId(event.id))?.toggleAttribute("data-flash", true);
  }, [event, flashed]);

  return (
    <div
      role="row"
      id={rowId(event.id)}
      className="grid h-15 cursor-pointer grid-cols-[minmax(0,1fr)_auto_5.5rem] content-center items-center gap-x-3 gap-y-1 border-b px-3.5 hover:bg-inset/50 aria-selected:bg-inset aria-selected:shadow-[inset_2px_0_var(--color-accent)] lg:h-9.75 lg:grid-cols-[5.5rem_11rem_minmax(0,1fr)_auto]"
      {...props}
    >
      <span
        role="gridcell"
        className="font-mono text-xs whitespace-nowrap text-muted max-lg:order-2 max-lg:text-right"
      >
        <time dateTime={event.time}>{clockTime(event.time)}</time>
      </span>
      <span role="gridcell" className="flex max-lg:order-1 max-lg:col-span-2">
        <Chip
          className={clsx(
            "truncate",
            event.kind === "notice" && "bg-[transparent]! text-muted inset-ring inset-ring-line",
          )}
        >
          {event.event}
        </Chip>
      </span>
      <span role="gridcell" className="truncate text-xs text-muted max-lg:order-3">
        <Subject event={event} />
      </span>
      <span
        role="gridcell"
        className="flex max-w-60 items-center justify-end gap-3 text-xs whitespace-nowrap max-lg:order-4 max-lg:col-span-2 max-sm:max-w-48"
      >
        <RunSummary event={event} />
      </span>
    </div>
  );
}

function Subject({ event: { session, sessionKey, detail } }: { event: TimelineEvent }) {
  if (!session) return <Text>{detail ?? sessionKey ?? ""}</Text>;
  return (
    <>
      {session.agent && <span className="mr-1.5 text-sm text-ink">{session.agent}</span>}{" "}
      {describeSession(session)}
    </>
  );
}

function RunSummary({ event }: { event: TimelineEvent }) {
  const { observed, expected } = summarizeRuns(event);
  if (!observed && expected === 0)
    return event.kind === "event" && <span className="text-muted">no run seen</span>;
  return (
    <>
      {observed && (
        <span
          className={clsx(
            "flex min-w-0 items-center gap-1",
            observed.tone !== "good" && TONE_TEXT[observed.tone],
          )}
        >
          <ToneIcon tone={observed.tone} className="size-3" />
          <span className="truncate">{observed.text}</span>
        </span>
      )}{" "}
      {expected > 0 && (
        <span title="Due to run, but nothing observed it" className="flex items-center gap-1 text-muted">
          <CircleDashed size={12} />
          {expected} expected
        </span>
      )}
    </>
  );
}
