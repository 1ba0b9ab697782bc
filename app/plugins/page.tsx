import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { Hydrate } from "@/components/api/prefetch";
import { programPages } from "@/components/programs/pages";

export const metadata: Metadata = { title: "Plugins" };

export default async function PluginsPage({ searchParams }: PageProps<"/plugins">) {
  const { plugins = notFound } = await programPages();
  return <Hydrate>{await plugins({ searchParams })}</Hydrate>;
}
