import type { Metadata } from "next";
import { Hydrate, prefetch, serverApi } from "@/components/api/prefetch";
import { EventsView } from "@/components/events/events-view";

export const metadata: Metadata = { title: "Events" };

export default async function EventsPage() {
  const { trpc, queries } = serverApi();
  await prefetch(queries.query(trpc.events.map.queryOptions()));

  return (
    <Hydrate>
      <EventsView />
    </Hydrate>
  );
}
