import clsx from "clsx";
import { SeverityIcon } from "@/components/problems/problem-list";
import { Flash } from "@/components/runs/flash";
import { Text } from "@/components/ui/text";
import type { Column } from "@/lib/event-columns";
import type { EventMap, MappedEvent } from "@/lib/event-map";
import { ChannelCounts } from "./channel-counts";
import { EventFacts } from "./event-facts";
import { ListenerChain } from "./listeners";
import { MapRow, type Opening } from "./map-row";

export const ROW_GRID =
  "flex flex-wrap justify-between gap-x-5 gap-y-0.5 @4xl:grid @4xl:grid-cols-[minmax(0,4fr)_minmax(0,3fr)_var(--counts)] @4xl:gap-y-1.5";

interface EventRowProps extends Opening {
  event: MappedEvent;
  columns: Column[];
  order: EventMap["order"];
}

export function EventRow({ event, columns, order, ...opening }: EventRowProps) {
  return (
    <MapRow
      {...opening}
      name={event.name}
      traits={event.traits}
      when={event.when}
      heading="h3"
      className="mr-2 ml-8 scroll-mt-12"
      columns={ROW_GRID}
      details={<EventFacts event={event} order={order} />}
    >
      <Flash time={Math.max(0, ...event.seen.map(({ lastTime }) => lastTime))} />
      <ListenerChain listeners={event.listeners} isOrdered={order !== null} />
      <ChannelCounts event={event} columns={columns} />
      {event.gaps.map(({ severity, text }) => (
        <p
          key={text}
          className={clsx(
            "col-span-full flex w-full gap-1.5 text-xs leading-5",
            severity === "warning" ? "text-warning" : "text-muted",
          )}
        >
          <SeverityIcon severity={severity} />
          <span>
            <Text>{text}</Text>
          </span>
        </p>
      ))}
    </MapRow>
  );
}
