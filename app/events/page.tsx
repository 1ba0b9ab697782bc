import type { Metadata } from "next";
import { Hydrate, prefetch, serverApi } from "@/components/api/prefetch";
import { EventsView } from "@/components/events/events-view";
import { programPages } from "@/components/programs/pages";

export const metadata: Metadata = { title: "Events" };

export default async function EventsPage({ searchParams }: PageProps<"/events">) {
  const { trpc, queries } = serverApi();
  await prefetch(queries.query(trpc.events.map.queryOptions()));
  const more = await (await programPages()).moreEvents?.({ searchParams });

  return (
    <Hydrate>
      <EventsView />
      {more}
    </Hydrate>
  );
}
