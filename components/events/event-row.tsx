import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useEffect, useRef } from "react";
import { SeverityIcon } from "@/components/problems/problem-list";
import { Flash } from "@/components/runs/flash";
import { Text } from "@/components/ui/text";
import type { Column } from "@/lib/event-columns";
import type { EventMap, MappedEvent } from "@/lib/event-map";
import { ChannelCounts } from "./channel-counts";
import { EventFacts } from "./event-facts";
import { ListenerChain } from "./listeners";

export const ROW_GRID = "grid gap-x-5 gap-y-1.5 @4xl:grid-cols-[minmax(0,4fr)_minmax(0,3fr)_var(--counts)]";

export const TRAIT = "rounded-full border px-1.5 text-[11px] leading-4 text-muted";

interface EventRowProps {
  event: MappedEvent;
  columns: Column[];
  order: EventMap["order"];
  isOpen: boolean;
  onToggle: () => void;
}

export function EventRow({ event, columns, order, isOpen, onToggle }: EventRowProps) {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isOpen) row.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);

  return (
    <li
      ref={row}
      aria-label={event.name}
      className={clsx("mr-2 ml-8 scroll-mt-12 rounded-lg", isOpen && "my-1 inset-ring inset-ring-accent/50")}
    >
      <div
        className={clsx(ROW_GRID, "relative items-center rounded-lg px-2 py-1.5", !isOpen && "hover:bg-page")}
      >
        <Flash time={Math.max(0, ...event.seen.map(({ lastTime }) => lastTime))} />
        <div>
          <div className="flex flex-wrap items-center gap-x-1.5">
            <h3>
              {/* The button's box covers the row. Links are positioned above it. */}
              <button
                type="button"
                aria-expanded={isOpen}
                onClick={onToggle}
                className="flex items-center gap-1 rounded-xs font-mono text-[13px] font-medium after:absolute after:inset-0"
              >
                {event.name}
                <ChevronRight size={13} className={clsx("text-muted", isOpen && "rotate-90")} />
              </button>
            </h3>
            {event.traits.map((trait) => (
              <span key={trait} className={TRAIT}>
                {trait}
              </span>
            ))}
          </div>
          <p className="text-xs text-muted">
            <Text>{event.when}</Text>
          </p>
        </div>
        <ListenerChain listeners={event.listeners} isOrdered={order !== null} />
        <ChannelCounts event={event} columns={columns} />
        {event.gaps.map(({ severity, text }) => (
          <p
            key={text}
            className={clsx(
              "col-span-full flex gap-1.5 text-xs leading-5",
              severity === "warning" ? "text-warning" : "text-muted",
            )}
          >
            <SeverityIcon severity={severity} />
            <span>
              <Text>{text}</Text>
            </span>
          </p>
        ))}
      </div>
      {isOpen && <EventFacts event={event} order={order} />}
    </li>
  );
}
