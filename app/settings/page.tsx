import type { Metadata } from "next";
import { Hydrate, prefetch, serverApi } from "@/components/api/prefetch";
import { programPages } from "@/components/programs/pages";

export const metadata: Metadata = { title: "Settings" };

export default async function SettingsPage({ searchParams }: PageProps<"/settings">) {
  const { settings } = await programPages();
  const { trpc, queries } = serverApi();
  await prefetch(
    queries.query(trpc.history.usage.queryOptions()),
    queries.query(trpc.telemetry.queryOptions()),
  );
  return <Hydrate>{await settings({ searchParams })}</Hydrate>;
}
