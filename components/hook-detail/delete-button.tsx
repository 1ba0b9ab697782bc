import { Trash2 } from "lucide-react";
import { listUrl } from "@/components/hooks/search-params";
import { ReviewButton } from "@/components/review/review-button";
import { useRouter } from "@/components/ui/link";
import type { Hook } from "@/lib/hook";

export function DeleteButton({ hook, agent }: { hook: Hook; agent: string | undefined }) {
  const router = useRouter();
  if (!hook.can.delete) return null;
  return (
    <ReviewButton
      intent={{ kind: "delete-hook", id: hook.id, agent }}
      onSaved={() => router.replace(listUrl("/hooks", { agent }))}
    >
      <Trash2 size={14} />
      <span className="max-sm:sr-only">Delete</span>
    </ReviewButton>
  );
}
