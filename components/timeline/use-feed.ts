import { useInfiniteQuery, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useMemo, useState } from "react";
import { useTRPC, useTRPCClient } from "@/components/api/client";
import { useStream } from "@/components/api/live";
import { matchesFilter } from "@/lib/event-filter";
import { mergeFeed, type Arrivals } from "@/lib/feed";
import type { TimelineEvent, TimelineFilter, TimelinePage } from "@/lib/timeline";
import { PAGING, SPANS, type Span } from "./search-params";
import { useArrivals } from "./use-arrivals";
import { useNow } from "./use-now";
import { usePaced } from "./use-paced";

/** Scrolling stops here, so that a tab's memory is bounded. Filters reach the rest. */
const MAX_PAGES = 100;
const REREAD_REST_MS = 250;
const NO_PAGES: TimelinePage[] = [];

export type Feed = ReturnType<typeof useFeed>;

/** Stored pages with live rows laid over them. While `held`, no row is added above the ones being read. */
export function useFeed(filter: TimelineFilter, span: Span | null, held: boolean) {
  const client = useTRPCClient();
  const queries = useQueryClient();
  const live = useStream() === "live";
  const options = useTRPC().timeline.page.infiniteQueryOptions(filter, {
    ...PAGING,
    gcTime: 10_000,
    // Each read of the first page must be a new object: that is what starts the arrivals afresh.
    structuralSharing: false,
  });
  const query = useInfiniteQuery(options);
  const pages = query.data?.pages ?? NO_PAGES;
  const [first] = pages;
  const arrivals = useArrivals(filter, pages);

  const [hold, setHold] = useState<{ first: TimelinePage | undefined; arrivals: Arrivals } | null>(null);
  if (held ? !hold || hold.first !== first : hold) setHold(held ? { first, arrivals } : null);
  const merged = useMemo(
    () => mergeFeed(pages, arrivals, hold?.arrivals ?? null, (event) => matchesFilter(event, filter)),
    [pages, arrivals, hold, filter],
  );

  // A span is cut here and not by the query, so that it slides without a page being read again.
  const now = useNow(span && 10_000);
  const since = span ? new Date(now - SPANS[span].ms).toISOString() : "";
  const rows = useMemo(() => merged.rows.filter(({ time }) => time >= since), [merged, since]);
  const hasOlder = query.hasNextPage && rows.length === merged.rows.length;

  async function readAfresh() {
    const first = await client.timeline.page.query(filter).catch(() => null);
    if (!first) return;
    await queries.cancelQueries({ queryKey: options.queryKey });
    queries.setQueryData(options.queryKey, { pages: [first], pageParams: [null] });
  }

  const outdated = live && ((arrivals.incomplete && !held) || query.isLoadingError);
  const renew = usePaced(() => outdated && readAfresh(), REREAD_REST_MS);
  useEffect(() => {
    if (outdated) renew();
  }, [outdated, first, renew]);

  const overflows = held && arrivals.incomplete;
  const top = rows[0]?.time ?? since;
  const newer = useCount(top ? { ...filter, from: Date.parse(top) + 1 } : filter, overflows);
  const atLimit = hasOlder && pages.length >= MAX_PAGES;
  return {
    query,
    rows,
    waiting: Math.max(merged.waiting, newer),
    /** The list is held, and more has changed than it has kept. */
    overflows,
    hasOlder,
    atLimit,
    canLoadOlder: hasOlder && !atLimit && !query.isFetching && !query.isError,
    isNew: ({ revision }: TimelineEvent) => revision > (first?.revision ?? 0),
    showWaiting() {
      setHold(null);
      if (arrivals.incomplete) void readAfresh();
    },
  };
}

/** The store's count, for rows that are too many to keep. */
function useCount(filter: TimelineFilter, enabled: boolean): number {
  const { data } = useQuery(
    useTRPC().timeline.histogram.queryOptions(
      { ...filter, buckets: 1 },
      { enabled, refetchInterval: 1000, gcTime: 0 },
    ),
  );
  return (enabled && data?.buckets[0]?.count) || 0;
}
