import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { Hydrate } from "@/components/api/prefetch";
import { programPages } from "@/components/programs/pages";

export const metadata: Metadata = { title: "Hook packs" };

export default async function PacksPage({ searchParams }: PageProps<"/packs">) {
  const { packs = notFound } = await programPages();
  return <Hydrate>{await packs({ searchParams })}</Hydrate>;
}
