import type { Metadata } from "next";
import { Hydrate, prefetch, serverApi } from "@/components/api/prefetch";
import { HooksView } from "@/components/hooks/hooks-view";
import { loadAgent } from "@/components/hooks/search-params";

export const metadata: Metadata = { title: "Hooks" };

export default async function HooksPage({ searchParams }: PageProps<"/hooks">) {
  const { agent } = await loadAgent(searchParams);
  const { trpc, queries } = serverApi();
  await prefetch(queries.query(trpc.hooks.report.queryOptions({ agent: agent ?? undefined })));

  return (
    <Hydrate>
      <HooksView />
    </Hydrate>
  );
}
