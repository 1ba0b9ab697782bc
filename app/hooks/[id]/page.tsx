import type { Metadata } from "next";
import { Hydrate, prefetch, serverApi } from "@/components/api/prefetch";
import { HookView } from "@/components/hook-detail/hook-view";
import { loadAgent } from "@/components/hooks/search-params";

type Props = PageProps<"/hooks/[id]">;

async function hookId(params: Props["params"]) {
  return decodeURIComponent((await params).id);
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: await hookId(params) };
}

export default async function HookPage({ params, searchParams }: Props) {
  const id = await hookId(params);
  const agent = (await loadAgent(searchParams)).agent ?? undefined;
  const { trpc, queries } = serverApi();
  await prefetch(
    queries.query(trpc.hooks.report.queryOptions({ agent })),
    queries.query(trpc.hooks.files.queryOptions({ id, agent })),
  );

  return (
    <Hydrate>
      <HookView id={id} />
    </Hydrate>
  );
}
