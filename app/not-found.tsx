import { SearchX } from "lucide-react";
import type { Metadata } from "next";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { EmptyState } from "@/components/ui/states";

export const metadata: Metadata = { title: "Not found" };

export default function NotFound() {
  return (
    <EmptyState
      icon={SearchX}
      heading="h1"
      title="There is no page at this address"
      action={
        <Link href="/hooks" className={buttonClass()}>
          See all hooks
        </Link>
      }
    >
      Check the address. If it is the page of another program or project, switch to that one first.
    </EmptyState>
  );
}
