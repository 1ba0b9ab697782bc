import { Plus } from "lucide-react";
import Link from "next/link";
import { useStatus } from "@/components/api/client";
import { buttonClass } from "@/components/ui/button";

export function NewHookLink() {
  if (useStatus()?.readOnly) return null;
  return (
    <Link href="/new" className={buttonClass("primary")}>
      <Plus size={14} />
      New hook
    </Link>
  );
}
