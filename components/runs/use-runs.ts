import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useTRPC, useTRPCClient } from "@/components/api/client";
import { useStream, useTimelineMessages } from "@/components/api/live";
import { SPANS, type Span } from "@/components/timeline/search-params";
import { usePaced } from "@/components/timeline/use-paced";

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
        client.timeline.page.query({ hooks: [hook], kinds: ["event"], from, limit: LATEST_ROWS }),
      ]);
      return { stats, events };
    },
    placeholderData: keepPreviousData,
    refetchInterval: span ? SLIDE_MS : false,
    gcTime: 0,
  });

  const reread = usePaced(async () => {
    // A reading that is under way began before the news, and a refetch would only join it.
    if (query.isFetching) await query.refetch({ cancelRefetch: false });
    await query.refetch();
  }, REST_MS);
  // What happens between the first reading and the stream's start is in no message.
  useEffect(() => {
    if (live) reread();
  }, [live, reread]);
  useTimelineMessages((message) => {
    const isNews =
      message.type === "events-reset" ||
      message.events.some(({ runs, replaces }) => replaces ?? runs.some((run) => run.hook === hook));
    if (isNews) reread();
  });

  return query;
}

/** What the tab shows, as the timeline's address takes it. */
export interface RunScope {
  hook: string;
  last: Span | undefined;
}
