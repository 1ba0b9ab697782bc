import { Plus } from "lucide-react";
import { useStatus } from "@/components/api/client";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";

export function NewHookLink() {
  if (useStatus()?.readOnly) return null;
  return (
    <Link href="/new" className={buttonClass("primary")}>
      <Plus size={14} />
      New hook
    </Link>
  );
}
