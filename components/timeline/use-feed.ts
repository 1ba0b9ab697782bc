import { useInfiniteQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { useTRPC, useTRPCClient } from "@/components/api/client";
import { useStream } from "@/components/api/live";
import { mergeFeed } from "@/lib/feed";
import type { TimelineFilter } from "@/lib/timeline";
import { PAGING } from "./search-params";
import { useArrivals } from "./use-arrivals";

/** Scrolling stops here, so that a tab's memory is bounded. Search reaches the rest. */
const MAX_PAGES = 100;

export type Feed = ReturnType<typeof useFeed>;

/** Stored pages with live rows laid over them. While `held`, no row is added above the ones being read. */
export function useFeed(filter: TimelineFilter, held: boolean) {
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
  const pages = query.data?.pages;
  const arrivals = useArrivals(filter, pages?.[0]);

  const [admitted, setAdmitted] = useState<ReadonlySet<number> | null>(null);
  if (held !== (admitted !== null)) setAdmitted(held ? new Set(arrivals.events.keys()) : null);
  const { rows, waiting } = useMemo(
    () => mergeFeed(pages ?? [], arrivals, admitted),
    [pages, arrivals, admitted],
  );

  async function readAfresh() {
    const first = await client.timeline.page.query(filter).catch(() => null);
    if (!first) return;
    await queries.cancelQueries({ queryKey: options.queryKey });
    queries.setQueryData(options.queryKey, { pages: [first], pageParams: [null] });
  }

  const outdated = (arrivals.incomplete && !held) || query.isLoadingError;
  const onOutdated = useEffectEvent(readAfresh);
  useEffect(() => {
    if (outdated && live) void onOutdated();
  }, [outdated, live]);

  const atLimit = query.hasNextPage && (pages?.length ?? 0) >= MAX_PAGES;
  return {
    query,
    rows,
    waiting,
    moreThanCounted: arrivals.incomplete,
    atLimit,
    canLoadOlder: query.hasNextPage && !atLimit && !query.isFetching && !query.isError,
    isNew: (id: number) => (arrivals.events.get(id)?.revision ?? 0) > (pages?.[0]?.revision ?? 0),
    showWaiting() {
      setAdmitted(null);
      if (arrivals.incomplete) void readAfresh();
    },
  };
}
