import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useTRPCClient } from "@/components/api/client";
import { useStream, useTimelineMessages } from "@/components/api/live";
import { addArrivals, catchUp, NO_ARRIVALS, type Arrivals } from "@/lib/feed";
import type { TimelineFilter, TimelinePage } from "@/lib/timeline";

/** The rows that match `filter` and came after `first` was read. A new `first` starts the count afresh. */
export function useArrivals(filter: TimelineFilter, first: TimelinePage | undefined): Arrivals {
  const client = useTRPCClient();
  const live = useStream() === "live";
  const [state, setState] = useState({ first, arrivals: NO_ARRIVALS });
  if (state.first !== first) setState({ first, arrivals: NO_ARRIVALS });
  const reading = useRef<"no" | "yes" | "again">("no");
  const [rereads, setRereads] = useState(0);

  function update(change: (arrivals: Arrivals) => Arrivals) {
    setState((last) => (last.first === first ? { first, arrivals: change(last.arrivals) } : last));
  }

  const readLatest = useEffectEvent(async () => {
    if (!first) return;
    if (reading.current !== "no") {
      reading.current = "again";
      return;
    }
    reading.current = "yes";
    const latest = await client.timeline.page.query(filter).catch(() => null);
    update((arrivals) => (latest ? catchUp(arrivals, first, latest) : arrivals));
    if ((reading.current as string) === "again") setRereads((count) => count + 1);
    reading.current = "no";
  });

  // The page was read before this listened to the stream. One more read covers the time between.
  useEffect(() => {
    if (live) void readLatest();
  }, [live, first, rereads]);

  useTimelineMessages((message) => {
    if (message.type === "events-reset") {
      update((arrivals) => ({ ...arrivals, incomplete: true }));
    } else if (filter.search) {
      // Only the server knows what a search matches.
      setRereads((count) => count + 1);
    } else {
      const matching = message.events.filter((event) => event.failed || !filter.errorsOnly);
      update((arrivals) => addArrivals(arrivals, matching));
    }
  });

  return state.arrivals;
}
