import type { Metadata } from "next";
import { Hydrate, prefetch, serverApi } from "@/components/api/prefetch";
import { loadTimelineParams, PAGING, toFilter } from "@/components/timeline/search-params";
import { TimelineView } from "@/components/timeline/timeline-view";

export const metadata: Metadata = { title: "Timeline" };

export default async function TimelinePage({ searchParams }: PageProps<"/timeline">) {
  const filter = toFilter(await loadTimelineParams(searchParams));
  const { trpc, queries } = serverApi();
  await prefetch(queries.infiniteQuery(trpc.timeline.page.infiniteQueryOptions(filter, PAGING)));

  return (
    <Hydrate>
      <TimelineView />
    </Hydrate>
  );
}
