import clsx from "clsx";
import { CircleDashed, FlaskConical, MessageSquare } from "lucide-react";
import { useEffect, type ComponentProps } from "react";
import { useHookName } from "@/components/api/client";
import { useProgram } from "@/components/programs/program-ui";
import { Chip } from "@/components/ui/chip";
import { Text } from "@/components/ui/text";
import { formatDuration, summarizeRuns } from "@/lib/event-text";
import { clockTime } from "@/lib/local-time";
import { capitalize } from "@/lib/text";
import type { TimelineEvent } from "@/lib/timeline";
import { isRunning, layOutRuns } from "@/lib/waterfall";
import { leftMalformed, MalformedBadge, OutcomeBadge } from "./outcome-badge";

export const rowId = (id: number) => `event-${id}`;

interface EventRowProps extends ComponentProps<"div"> {
  event: TimelineEvent;
  /** Given for a row that arrived live: the rows that have had their flash. */
  flashed: WeakSet<TimelineEvent> | null;
}

export function EventRow({ event, flashed, ...props }: EventRowProps) {
  const { Subject } = useProgram().timeline;
  useEffect(() => {
    if (!flashed || flashed.has(event)) return;
    flashed.add(event);
    document.getElementById(rowId(event.id))?.toggleAttribute("data-flash", true);
  }, [event, flashed]);

  return (
    <div
      role="row"
      id={rowId(event.id)}
      className="grid h-15 cursor-pointer grid-cols-[minmax(0,1fr)_auto_5.5rem] content-center items-center gap-x-3 gap-y-1 border-b px-3.5 hover:bg-inset/50 aria-selected:bg-inset aria-selected:shadow-[inset_2px_0_var(--color-accent)] @xl:h-9.75 @xl:grid-cols-[5.5rem_10.75rem_minmax(0,1fr)_auto]"
      {...props}
    >
      <span
        role="gridcell"
        className="font-mono text-xs whitespace-nowrap text-muted @max-xl:order-2 @max-xl:text-right"
      >
        <time dateTime={event.time}>{clockTime(event.time)}</time>
      </span>
      <span role="gridcell" className="flex @max-xl:order-1 @max-xl:col-span-2">
        <Chip
          className={clsx(
            "truncate",
            event.kind === "notice" && "bg-[transparent]! text-muted inset-ring inset-ring-line",
            event.kind === "test" &&
              "bg-[transparent]! outline -outline-offset-1 outline-edge outline-dashed",
          )}
        >
          {event.event}
        </Chip>
      </span>
      <span role="gridcell" className="truncate text-xs text-muted @max-xl:order-3">
        {event.kind === "test" ? (
          <TestSubject event={event} />
        ) : event.detail ? (
          <Text>{event.detail}</Text>
        ) : (
          <Subject event={event} />
        )}
      </span>
      <span
        role="gridcell"
        className="flex max-w-72 items-center justify-end gap-2 text-xs whitespace-nowrap @max-xl:order-4 @max-xl:col-span-2 @max-3xl:max-w-56 @max-sm:max-w-48"
      >
        <RowOutcome event={event} />
      </span>
    </div>
  );
}

/** A test's session is made up, so its hook is named instead. */
function TestSubject({ event }: { event: TimelineEvent }) {
  const nameOf = useHookName();
  return (
    <>
      <span className="mr-1.5 text-sm text-accent">
        <FlaskConical size={12} className="mr-1 inline align-[-1px]" />
        Test run
      </span>{" "}
      {nameOf(event.runs[0]?.hook ?? "")}
    </>
  );
}

function RowOutcome({ event }: { event: TimelineEvent }) {
  const { runs, kind, traced } = event;
  const { outcomes, withMessages } = useProgram().timeline;
  const { observed, expected } = summarizeRuns(event, outcomes(event.event), useHookName());
  if (!observed && expected === 0)
    return kind === "event" && <span className="text-muted">{traced ? "no hook ran" : "no run seen"}</span>;
  const totalMs = isRunning(runs) ? null : layOutRuns(runs).totalMs;
  return (
    <>
      {runs.some(({ messages }) => messages.length > 0) && (
        <span role="img" aria-label={withMessages} title={capitalize(withMessages)} className="text-muted">
          <MessageSquare size={12} />
        </span>
      )}{" "}
      {observed?.outcome === "ok" && runs.some(leftMalformed) ? (
        <MalformedBadge />
      ) : (
        observed && <OutcomeBadge outcome={observed.outcome}>{observed.text}</OutcomeBadge>
      )}{" "}
      {totalMs !== null && <span className="-ml-1 text-muted tabular-nums">· {formatDuration(totalMs)}</span>}
      {expected > 0 && (
        <span title="Due to run, but nothing observed it" className="flex items-center gap-1 text-muted">
          <CircleDashed size={12} />
          {expected} expected
        </span>
      )}
    </>
  );
}
