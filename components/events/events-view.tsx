"use client";

import { useQuery } from "@tanstack/react-query";
import { useQueryStates } from "nuqs";
import { Fragment, type CSSProperties } from "react";
import { useTRPC } from "@/components/api/client";
import { useProgram } from "@/components/programs/program-ui";
import { RecorderNotice } from "@/components/recorder/recorder-notice";
import { Pending } from "@/components/ui/states";
import { columnsOf, TOTAL } from "@/lib/event-columns";
import { listenersTitle, type EventMap } from "@/lib/event-map";
import { count } from "@/lib/text";
import { EventRow, ROW_GRID } from "./event-row";
import { eventsParams } from "./search-params";

/** Names the events with a warning, since their rows may be below the fold. */
function Summary({ map: { events } }: { map: EventMap }) {
  const [, setParams] = useQueryStates(eventsParams);
  const { lifeCycle } = useProgram().events;
  const seen = events.filter((event) => event.seen.length > 0).length;
  const missed = events.filter(({ gaps }) => gaps.some(({ severity }) => severity === "warning"));
  return (
    <p className="text-muted">
      {lifeCycle}: {count(events.length, "event")}, {seen} seen so far.
      {missed.map(({ name }, index) => (
        <Fragment key={name}>
          {index === 0 ? " Hooks may be missing out on " : " and "}
          <button
            type="button"
            className="link font-mono text-[13px]"
            onClick={() => void setParams({ event: name })}
          >
            {name}
          </button>
        </Fragment>
      ))}
      {missed.length > 0 && "."}
    </p>
  );
}

export function EventsView() {
  const { recorderAdds, Panel } = useProgram().events;
  const { data: map, error, refetch } = useQuery(useTRPC().events.map.queryOptions());
  return (
    <>
      <div>
        <h1 className="page-title">Events</h1>
        {map && <Summary map={map} />}
      </div>
      <RecorderNotice adds={recorderAdds} />
      {Panel && <Panel />}
      {map ? (
        <LifeCycle map={map} />
      ) : (
        <Pending what="the events" error={error} retry={refetch} className="card" />
      )}
    </>
  );
}

function LifeCycle({ map: { events, order, sharesChannels } }: { map: EventMap }) {
  const [{ event: open }, setParams] = useQueryStates(eventsParams);
  const columns = sharesChannels ? columnsOf(events) : [TOTAL];
  const stages = [...new Set(events.map(({ stage }) => stage))];
  const widths = { "--counts": `${Math.max(columns.length * 4.75, 9.5)}rem` } as CSSProperties;

  return (
    <div style={widths} className="card @container">
      <div
        aria-hidden
        className={`${ROW_GRID} sticky top-0 z-20 rounded-t-xl border-b bg-card py-2 pr-4 pl-10 text-xs text-muted @max-4xl:hidden`}
      >
        <span>Event, and when it fires</span>
        <span>{listenersTitle(order)}</span>
        <span className="flex justify-end gap-1">
          {columns.length === 0 && "Seen"}
          {columns.map(({ channel, label }) => (
            <span key={channel} title={label} className="w-18 truncate text-center only:text-right">
              {label}
            </span>
          ))}
        </span>
      </div>
      <div className="relative pb-2">
        <span className="absolute top-6 bottom-8 left-5 border-l" />
        {stages.map((stage) => (
          <section key={stage} aria-label={stage}>
            <h2 className="relative pt-3.5 pb-1 pl-10 font-semibold">
              <span className="absolute top-4.75 left-3.75 size-2.75 rounded-full border-2 border-accent bg-card" />
              {stage}
            </h2>
            <ul>
              {events
                .filter((event) => event.stage === stage)
                .map((event) => (
                  <EventRow
                    key={event.name}
                    event={event}
                    columns={columns}
                    order={order}
                    isOpen={event.name === open}
                    onToggle={() => void setParams({ event: event.name === open ? null : event.name })}
                  />
                ))}
            </ul>
          </section>
        ))}
      </div>
    </div>
  );
}
