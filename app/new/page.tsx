import type { Metadata } from "next";
import { Hydrate, prefetch, serverApi } from "@/components/api/prefetch";
import { NewHookView } from "@/components/authoring/new-hook-view";

export const metadata: Metadata = { title: "New hook" };

export default async function NewHookPage() {
  const { trpc, queries } = serverApi();
  await prefetch(queries.query(trpc.newHook.families.queryOptions()));

  return (
    <Hydrate>
      <NewHookView />
    </Hydrate>
  );
}
