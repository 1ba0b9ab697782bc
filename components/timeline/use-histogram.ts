import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useTRPC, useTRPCClient } from "@/components/api/client";
import { useStream, useTimelineMessages } from "@/components/api/live";
import type { TimelineFilter } from "@/lib/timeline";
import { withSpan, type Span } from "./search-params";
import { usePaced } from "./use-paced";

const REST_MS = 1000;
/** It ends now, so it moves though nothing happens. */
const SLIDE_MS = 30_000;

export function useHistogram(filter: TimelineFilter, span: Span | null, buckets: number, still: boolean) {
  const client = useTRPCClient();
  const live = useStream() === "live";
  const query = useQuery({
    queryKey: [...useTRPC().timeline.pathKey(), { filter, span, buckets }],
    queryFn: ({ signal }) =>
      client.timeline.histogram.query({ ...withSpan(filter, span, Date.now()), buckets }, { signal }),
    placeholderData: keepPreviousData,
    refetchInterval: !still && SLIDE_MS,
    gcTime: 0,
  });
  const renew = usePaced(() => still || query.refetch({ cancelRefetch: false }), REST_MS);
  useTimelineMessages(renew);
  useEffect(() => {
    if (live && !still) renew();
  }, [live, still, renew]);
  return query;
}
