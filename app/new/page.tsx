import type { Metadata } from "next";
import { Hydrate } from "@/components/api/prefetch";
import { programPages } from "@/components/programs/pages";

export const metadata: Metadata = { title: "New hook" };

export default async function NewHookPage({ searchParams }: PageProps<"/new">) {
  const { newHook } = await programPages();
  return <Hydrate>{await newHook({ searchParams })}</Hydrate>;
}
