import type { ReactNode } from "react";
import { useProgram } from "@/components/programs/program-ui";
import { Ago } from "@/components/runs/ago";
import { timelineUrl } from "@/components/timeline/search-params";
import { Link } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import { listenersTitle, type EventMap, type MappedEvent } from "@/lib/event-map";
import { count } from "@/lib/text";
import { ListenerList } from "./listeners";

/** An open row of the map. */
export function EventFacts({ event, order }: { event: MappedEvent; order: EventMap["order"] }) {
  const {
    events: { fieldsTitle, RowAction },
    timeline,
  } = useProgram();
  const subject = timeline.facets.channel;
  return (
    <div className="mx-2 grid gap-x-8 gap-y-4 border-t py-3 text-xs leading-5 @3xl:grid-cols-2">
      <div className="space-y-4">
        <Part title={listenersTitle(order)}>
          <ListenerList listeners={event.listeners} isOrdered={order !== null} />
        </Part>
        {event.about.map(({ title, text }) => (
          <Part key={title} title={title}>
            <p className="text-muted">
              <Text>{text}</Text>
            </p>
          </Part>
        ))}
        <Part title="Good to know">
          <ul className="list-disc pl-4 text-muted">
            {event.caveats.map((caveat) => (
              <li key={caveat}>
                <Text>{caveat}</Text>
              </li>
            ))}
          </ul>
        </Part>
        {event.seen.length > 0 && (
          <Part title="Seen">
            <ul className="mb-1">
              {event.seen.map(({ channel, lastTime, ...seen }) => (
                <li key={channel} className="flex justify-between gap-3">
                  {channel === null ? `No ${subject.name.toLowerCase()}` : subject.label(channel)}{" "}
                  <span className="text-right text-muted">
                    {count(seen.count, "time")} · <Ago time={lastTime} />
                  </span>
                </li>
              ))}
            </ul>
            <Link href={timelineUrl({ event: event.name })} prefetch={false} className="link">
              See them in the timeline
            </Link>
          </Part>
        )}
      </div>
      <Part title={fieldsTitle}>
        <dl className="grid gap-x-4 rounded-lg bg-inset p-2.5 @lg:grid-cols-[fit-content(45%)_minmax(0,1fr)] @lg:gap-y-1">
          {event.fields.map(({ name, type, note, optional }) => (
            <div key={name} className="contents">
              <dt className="font-mono font-medium">
                {name}
                {optional && "?"}
              </dt>
              <dd className="text-muted @max-lg:mb-1.5">
                <code className="mr-1 text-ink">{type}</code> <Text>{note}</Text>
              </dd>
            </div>
          ))}
        </dl>
      </Part>
      {RowAction && (
        <div className="col-span-full border-t pt-3">
          <RowAction event={event.name} />
        </div>
      )}
    </div>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div>
      <h4 className="mb-1 text-[13px] font-semibold">{title}</h4>
      {children}
    </div>
  );
}
