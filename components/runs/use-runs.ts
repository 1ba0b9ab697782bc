import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useTRPC, useTRPCClient } from "@/components/api/client";
import { useStream, useTimelineMessages } from "@/components/api/live";
import { SPANS, type Span } from "@/components/timeline/search-params";

const LATEST_ROWS = 15;
/** The figures cover the whole history, so the server gets a rest between readings. */
const REST_MS = 1000;
const SLIDE_MS = 60_000;

/** A hook's figures and latest rows, kept up to date. */
export function useRuns(hook: string, span: Span | null) {
  const client = useTRPCClient();
  const live = useStream() === "live";
  const query = useQuery({
    queryKey: [...useTRPC().timeline.pathKey(), { runsOf: hook, span }],
    async queryFn() {
      const from = span ? Date.now() - SPANS[span].ms : undefined;
      const [stats, { events }] = await Promise.all([
        client.timeline.runStats.query({ hook, from }),
        client.timeline.page.query({ hooks: [hook], from, limit: LATEST_ROWS }),
      ]);
      return { stats, events };
    },
    placeholderData: keepPreviousData,
    refetchInterval: span ? SLIDE_MS : false,
    gcTime: 0,
  });

  // What happens between the first reading and the stream's start is in no message.
  const [isStale, setStale] = useState(!live);
  useTimelineMessages((message) => {
    const isNews =
      message.type === "events-reset" ||
      message.events.some(({ runs, replaces }) => replaces ?? runs.some((run) => run.hook === hook));
    if (isNews) setStale(true);
  });

  const { isFetching, refetch } = query;
  useEffect(() => {
    if (!isStale || isFetching || !live) return;
    const rest = setTimeout(() => {
      setStale(false);
      void refetch();
    }, REST_MS);
    return () => clearTimeout(rest);
  }, [isStale, isFetching, live, refetch]);

  return query;
}

/** What the tab shows, as the timeline's address takes it. */
export interface RunScope {
  hook: string;
  last: Span | undefined;
}
