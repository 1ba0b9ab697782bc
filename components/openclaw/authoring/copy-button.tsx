import { Copy } from "lucide-react";
import { useQueryStates } from "nuqs";
import { detailParams } from "@/components/hooks/search-params";
import { ReviewButton } from "@/components/review/review-button";
import type { Hook } from "@/lib/hook";

/** For a hook's own page. The copy takes over the original's address, so it opens in place. */
export function CopyButton({ hook, agent }: { hook: Hook; agent: string | undefined }) {
  const [, setParams] = useQueryStates(detailParams);
  if (!hook.can.copy) return null;
  return (
    <ReviewButton
      intent={{ kind: "copy-hook", id: hook.id, agent }}
      onSaved={() => void setParams({ tab: "edit", file: null, line: null })}
    >
      <Copy size={14} />
      <span className="max-sm:sr-only">Copy to customise</span>
    </ReviewButton>
  );
}
