import type { Metadata } from "next";
import { Hydrate, prefetch, serverApi } from "@/components/api/prefetch";
import { SettingsView } from "@/components/recorder/settings-view";

export const metadata: Metadata = { title: "Settings" };

export default async function SettingsPage() {
  const { trpc, queries } = serverApi();
  await prefetch(queries.query(trpc.history.usage.queryOptions()));

  return (
    <Hydrate>
      <SettingsView />
    </Hydrate>
  );
}
