import type { Metadata } from "next";
import { Hydrate, prefetch, serverApi } from "@/components/api/prefetch";
import { PacksView } from "@/components/packs/packs-view";

export const metadata: Metadata = { title: "Hook packs" };

export default async function PacksPage() {
  const { trpc, queries } = serverApi();
  await prefetch(queries.query(trpc.packs.view.queryOptions()));

  return (
    <Hydrate>
      <PacksView />
    </Hydrate>
  );
}
