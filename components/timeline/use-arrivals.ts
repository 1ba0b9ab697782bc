import { useEffect, useMemo, useRef, useState } from "react";
import { useTRPCClient } from "@/components/api/client";
import { useStream, useTimelineMessages } from "@/components/api/live";
import { matchesFilter } from "@/lib/event-filter";
import { addArrivals, catchUp, NO_ARRIVALS, rowsOf, type Arrivals } from "@/lib/feed";
import type { TimelineEvent, TimelineFilter, TimelinePage } from "@/lib/timeline";
import { usePaced } from "./use-paced";

const DRAW_EVERY_MS = 40;

/** The rows that came after the first of `pages` was read. A new first page starts afresh. */
export function useArrivals(filter: TimelineFilter, pages: TimelinePage[]): Arrivals {
  const client = useTRPCClient();
  const live = useStream() === "live";
  const [first] = pages;
  const stored = useMemo(() => rowsOf(pages), [pages]);
  const [state, setState] = useState({ first, arrivals: NO_ARRIVALS });
  if (state.first !== first) setState({ first, arrivals: NO_ARRIVALS });

  function update(change: (arrivals: Arrivals) => Arrivals) {
    setState((last) => {
      const arrivals = last.first === first ? change(last.arrivals) : last.arrivals;
      return arrivals === last.arrivals ? last : { first, arrivals };
    });
  }

  // The page was read before this listened to the stream. One more read covers the time between.
  const readLatest = usePaced(async () => {
    const latest = await client.timeline.page.query(filter).catch(() => null);
    if (first && latest) update((arrivals) => catchUp(arrivals, first, latest));
  }, DRAW_EVERY_MS);
  useEffect(() => {
    if (live && first) readLatest();
  }, [live, first, readLatest]);

  const inbox = useRef<TimelineEvent[]>([]);
  const takeIn = usePaced(() => {
    const incoming = inbox.current.splice(0);
    update((arrivals) => addArrivals(arrivals, incoming, stored, (event) => matchesFilter(event, filter)));
  }, DRAW_EVERY_MS);

  useTimelineMessages((message) => {
    if (message.type === "events-reset") {
      update((arrivals) => ({ ...arrivals, incomplete: true }));
    } else {
      inbox.current.push(...message.events);
      takeIn();
    }
  });

  return state.first === first ? state.arrivals : NO_ARRIVALS;
}
