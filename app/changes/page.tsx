import type { Metadata } from "next";
import { Hydrate, prefetch, serverApi } from "@/components/api/prefetch";
import { ChangesView } from "@/components/changes/changes-view";
import { PAGING } from "@/components/changes/search-params";

export const metadata: Metadata = { title: "Changes" };

export default async function ChangesPage() {
  const { trpc, queries } = serverApi();
  await prefetch(queries.infiniteQuery(trpc.changes.page.infiniteQueryOptions({}, PAGING)));

  return (
    <Hydrate>
      <ChangesView />
    </Hydrate>
  );
}
