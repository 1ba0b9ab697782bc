import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { ArrowUp } from "lucide-react";
import { useCallback, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { dayKey, fullDay } from "@/lib/local-time";
import type { TimelineEvent } from "@/lib/timeline";
import { EventRow, rowId } from "./event-row";
import type { Feed } from "./use-feed";
import { useListKeys } from "./use-list-keys";

export const LIST_ID = "events";

const ROW_HEIGHT = 39;
const LOAD_AHEAD_ROWS = 40;
const HEADING = "border-b px-3.5 py-2.75 text-xs text-muted";

/** A row, or the heading of the day on which that row is the newest. */
interface Item {
  key: string;
  heading: boolean;
  event: TimelineEvent;
}

function withDayHeadings(rows: TimelineEvent[]): Item[] {
  let lastDay = "";
  return rows.flatMap((event) => {
    const row = { key: rowId(event.id), heading: false, event };
    const day = dayKey(event.time);
    if (day === lastDay) return row;
    lastDay = day;
    return [{ key: day, heading: true, event }, row];
  });
}

interface EventListProps {
  feed: Feed;
  openId: number | null;
  /** The row that the keyboard is on. An open event follows it. */
  cursor: number | null;
  onOpen: (id: number | null) => void;
  onCursor: (id: number | null) => void;
  onScrolled: (awayFromTop: boolean) => void;
}

export function EventList({ feed, openId, cursor, onOpen, onCursor, onScrolled }: EventListProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const items = useMemo(() => withDayHeadings(feed.rows), [feed.rows]);
  // Rows are unmounted as they scroll away, and must not flash again when they return.
  const [flashed] = useState(() => new WeakSet<TimelineEvent>());

  // eslint-disable-next-line react-hooks/incompatible-library -- The React compiler is not in use.
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => items[index]?.key ?? index, [items]),
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
    scrollPaddingStart: ROW_HEIGHT,
    useFlushSync: false,
  });
  // The virtualizer would keep the height of every row that it has ever drawn, which a live feed never ends.
  useEffect(() => {
    const heights = virtualizer.itemSizeCache;
    if (heights.size <= 2 * items.length) return;
    const listed = new Set<unknown>(items.map(({ key }) => key));
    for (const key of heights.keys()) if (!listed.has(key)) heights.delete(key);
  }, [virtualizer, items]);
  const visible = virtualizer.getVirtualItems();
  // The item at the top is a day's heading, or lies under the pinned one.
  const topIndex = virtualizer.range?.startIndex ?? 0;
  const pinned = virtualizer.scrollOffset ? items[topIndex] : undefined;

  const { fetchNextPage } = feed.query;
  const wantsOlder = feed.canLoadOlder && (visible.at(-1)?.index ?? 0) >= items.length - LOAD_AHEAD_ROWS;
  useEffect(() => {
    if (wantsOlder) void fetchNextPage();
  }, [wantsOlder, fetchNextPage]);

  useEffect(
    () => () => {
      onScrolled(false);
      onCursor(null);
    },
    [onScrolled, onCursor],
  );

  // A link's row is brought into sight, if it is among those listed.
  const reveal = useEffectEvent(() => {
    const index = items.findIndex((item) => !item.heading && item.event.id === openId);
    if (index > 1) virtualizer.scrollToIndex(index, { align: "center" });
  });
  useEffect(() => reveal(), []);

  const activeId = openId ?? cursor;
  useListKeys(scroller, (command) => {
    const { rows } = feed;
    const current = rows.findIndex((row) => row.id === activeId);
    const firstInSight = items.slice(topIndex + 1).find((item) => !item.heading)?.event;
    const step = (by: number) => (current < 0 ? firstInSight : rows[current + by]);
    const target = { next: step(1), previous: step(-1), first: rows[0], last: rows.at(-1), open: step(0) }[
      command
    ];
    if (!target) return;
    onCursor(target.id);
    if (openId !== null || command === "open") onOpen(target.id);
    virtualizer.scrollToIndex(
      target === rows[0] ? 0 : items.findIndex((item) => item.key === rowId(target.id)),
    );
  });

  function showWaiting() {
    feed.showWaiting();
    onCursor(null);
    scroller.current?.scrollTo({ top: 0 });
    scroller.current?.focus();
  }

  const today = dayKey(Date.now());
  const activeKey = activeId === null ? undefined : rowId(activeId);
  return (
    <>
      <div className="absolute top-1.5 left-1/2 z-10 -translate-x-1/2">
        {(feed.waiting > 0 || feed.overflows) && (
          <Button
            variant="primary"
            onClick={showWaiting}
            className="h-7! rounded-full! text-xs tabular-nums shadow-md"
          >
            <ArrowUp size={13} />
            {feed.waiting > 0 ? `${feed.waiting.toLocaleString("en")} new` : "Show the latest"}
          </Button>
        )}
      </div>
      <div
        ref={scroller}
        id={LIST_ID}
        role="grid"
        aria-keyshortcuts="j k"
        aria-label="Events"
        aria-rowcount={feed.hasOlder ? -1 : items.length}
        aria-activedescendant={visible.some(({ key }) => key === activeKey) ? activeKey : undefined}
        tabIndex={0}
        onScroll={({ currentTarget }) => onScrolled(currentTarget.scrollTop > 4)}
        className="absolute inset-0 isolate overflow-y-auto rounded-xl -outline-offset-2 [overflow-anchor:none]"
      >
        {/* Set back, or the rows would be painted over the list's focus ring. */}
        <div role="rowgroup" className="relative -z-1" style={{ height: virtualizer.getTotalSize() }}>
          {pinned && (
            <div aria-hidden className={clsx(HEADING, "sticky top-0 z-1 bg-card")}>
              <Day time={pinned.event.time} today={today} />
            </div>
          )}
          {visible.map(({ index, key, start }) => {
            const item = items[index];
            if (!item) return null;
            const placement = {
              ref: virtualizer.measureElement,
              "data-index": index,
              "aria-rowindex": index + 1,
              style: { position: "absolute", insetInline: 0, top: start } as const,
            };
            return item.heading ? (
              <div key={key} role="row" {...placement} className={HEADING}>
                <span role="rowheader">
                  <Day time={item.event.time} today={today} />
                </span>
              </div>
            ) : (
              <EventRow
                key={key}
                {...placement}
                event={item.event}
                flashed={feed.isNew(item.event) ? flashed : null}
                aria-selected={key === activeKey}
                onClick={() => {
                  onCursor(null);
                  onOpen(item.event.id === openId ? null : item.event.id);
                }}
              />
            );
          })}
        </div>
        <ListEnd feed={feed} />
      </div>
    </>
  );
}

function Day({ time, today }: { time: TimelineEvent["time"]; today: string }) {
  return (
    <>
      {dayKey(time) === today && <strong className="mr-2 font-semibold text-ink">Today</strong>}{" "}
      {fullDay(time)}
    </>
  );
}

function ListEnd({ feed: { query, hasOlder, atLimit } }: { feed: Feed }) {
  if (!hasOlder) return null;
  return (
    <div role="row" className="p-3 text-center text-xs text-muted">
      <span role="gridcell">
        {query.isFetchNextPageError ? (
          <button type="button" className="link" onClick={() => void query.fetchNextPage()}>
            Older events could not be read. Try again
          </button>
        ) : atLimit ? (
          "The list stops here. Choose a time or search to reach older events."
        ) : (
          "Loading older events…"
        )}
      </span>
    </div>
  );
}
