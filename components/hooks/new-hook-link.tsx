import { Plus } from "lucide-react";
import { useStatus } from "@/components/api/client";
import { useProgram } from "@/components/programs/program-ui";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";

export function NewHookLink() {
  const { lacksFiles } = useProgram();
  if (useStatus()?.readOnly || lacksFiles) return null;
  return (
    <Link href="/new" className={buttonClass("primary")}>
      <Plus size={14} />
      New hook
    </Link>
  );
}
