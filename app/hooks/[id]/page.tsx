import type { Metadata } from "next";
import { Hydrate, prefetch, serverApi } from "@/components/api/prefetch";
import { HookView } from "@/components/hook-detail/hook-view";
import { loadDetail } from "@/components/hooks/search-params";

type Props = PageProps<"/hooks/[id]">;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await params).id };
}

export default async function HookPage({ params, searchParams }: Props) {
  // Next decodes params for metadata, but not for the page.
  const id = decodeURIComponent((await params).id);
  const detail = await loadDetail(searchParams);
  const agent = detail.agent ?? undefined;
  const { trpc, queries } = serverApi();
  await prefetch(
    queries.query(trpc.hooks.report.queryOptions({ agent })),
    queries.query(trpc.hooks.files.queryOptions({ id, agent })),
    ...(detail.tab === "edit" ? [queries.query(trpc.editor.open.queryOptions({ id, agent }))] : []),
    ...(detail.tab === "settings" ? [queries.query(trpc.settings.hook.queryOptions({ id, agent }))] : []),
  );

  return (
    <Hydrate>
      <HookView id={id} />
    </Hydrate>
  );
}
