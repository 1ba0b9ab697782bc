import { redirect } from "next/navigation";
import { withTarget } from "@/lib/target-url";

export default async function Home({ searchParams }: PageProps<"/">) {
  const { target } = await searchParams;
  redirect(withTarget("/hooks", typeof target === "string" ? target : null));
}
