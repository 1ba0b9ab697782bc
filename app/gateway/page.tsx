import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { Hydrate } from "@/components/api/prefetch";
import { programPages } from "@/components/programs/pages";

export const metadata: Metadata = { title: "Gateway" };

export default async function GatewayPage({ searchParams }: PageProps<"/gateway">) {
  const { gateway = notFound } = await programPages();
  return <Hydrate>{await gateway({ searchParams })}</Hydrate>;
}
