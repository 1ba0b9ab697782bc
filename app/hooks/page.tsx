import type { Metadata } from "next";
import { Hydrate, prefetch, serverApi } from "@/components/api/prefetch";
import { HooksView } from "@/components/hooks/hooks-view";
import { loadAgent } from "@/components/hooks/search-params";

export const metadata: Metadata = { title: "Hooks" };

export default async function HooksPage({ searchParams }: PageProps<"/hooks">) {
  const { agent } = await loadAgent(searchParams);
  const { trpc, queries } = serverApi();
  // The default agent's report comes with the layout, and the tab keeps it up to date from then on.
  if (agent !== null) await prefetch(queries.query(trpc.hooks.report.queryOptions({ agent })));

  return (
    <Hydrate>
      <HooksView />
    </Hydrate>
  );
}
