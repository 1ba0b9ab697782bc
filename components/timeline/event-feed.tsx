import { useQueryState } from "nuqs";
import { useState } from "react";
import type { TimelineFilter } from "@/lib/timeline";
import { EventList, LIST_ID } from "./event-list";
import { EventPanel, isOrReplaces } from "./event-panel";
import { FeedFallback } from "./feed-fallback";
import { timelineParams, type Span } from "./search-params";
import { useAiming } from "./use-aiming";
import { useFeed } from "./use-feed";
import { usePageKeys } from "./use-list-keys";

interface EventFeedProps {
  filter: TimelineFilter;
  span: Span | null;
  paused: boolean;
  /** There is room for the open event beside the list. */
  wide: boolean;
  onClear: () => void;
}

/** The list and its open event. The list holds still for as long as there is a sign that it is being read. */
export function EventFeed({ filter, span, paused, wide, onClear }: EventFeedProps) {
  const [id, setId] = useQueryState("id", timelineParams.id);
  const [cursor, setCursor] = useState<number | null>(null);
  const [scrolled, setScrolled] = useState(false);
  const [aiming, pointerProps] = useAiming();
  const [listed, setListed] = useState(false);
  const reading = scrolled || aiming || id !== null || cursor !== null;
  const feed = useFeed(filter, span, paused || (reading && listed));
  if (listed !== feed.rows.length > 0) setListed(!listed);
  const open = feed.rows.find((row) => isOrReplaces(row, id));

  function close() {
    if (wide) document.getElementById(LIST_ID)?.focus({ preventScroll: true });
    void setId(null);
  }

  usePageKeys(({ key }, target) => {
    if (key !== "Escape" || target.matches("input")) return;
    if (id === null) setCursor(null);
    else close();
  });

  return (
    <div className="flex min-h-96 flex-1 gap-3">
      <div className="card @container relative min-w-0 flex-1 overflow-hidden" {...pointerProps}>
        {feed.rows.length > 0 || feed.waiting > 0 || feed.overflows ? (
          <EventList
            key={JSON.stringify([filter, span])}
            feed={feed}
            openId={open?.id ?? id}
            cursor={cursor}
            onOpen={(id) => void setId(id)}
            onCursor={setCursor}
            onScrolled={setScrolled}
          />
        ) : (
          <FeedFallback feed={feed} filter={filter} span={span} onClear={onClear} />
        )}
      </div>
      {id !== null && <EventPanel id={id} listed={open} sheet={!wide} onClose={close} />}
    </div>
  );
}
