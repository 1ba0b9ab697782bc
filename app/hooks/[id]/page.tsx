import type { Metadata } from "next";
import { Hydrate, prefetch, serverApi } from "@/components/api/prefetch";
import { loadAgent } from "@/components/hooks/search-params";
import { programPages } from "@/components/programs/pages";

type Props = PageProps<"/hooks/[id]">;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { id } = await params;
  const { trpc, queries } = serverApi();
  const report = await queries.query(trpc.hooks.report.queryOptions({})).catch(() => null);
  return { title: report?.hooks.find((hook) => hook.id === id)?.name ?? id };
}

export default async function HookPage({ params, searchParams }: Props) {
  // Next decodes params for metadata, but not for the page.
  const id = decodeURIComponent((await params).id);
  const agent = (await loadAgent(searchParams)).agent ?? undefined;
  const { trpc, queries } = serverApi();
  const [view] = await Promise.all([
    (await programPages()).hook({ id, searchParams }),
    prefetch(
      queries.query(trpc.hooks.report.queryOptions({ agent })),
      queries.query(trpc.hooks.files.queryOptions({ id, agent })),
    ),
  ]);

  return <Hydrate>{view}</Hydrate>;
}
