import { useStatus } from "@/components/api/client";
import { useReview } from "@/components/review/use-review";
import { Text } from "@/components/ui/text";
import type { Fix } from "@/lib/problem";

interface FixButtonProps {
  fix: Fix;
  className: string;
  openSettings?: (variable: string | undefined) => void;
}

export function FixButton({ fix, className, openSettings }: FixButtonProps) {
  const review = useReview();
  const readOnly = useStatus()?.readOnly;
  return (
    <button
      type="button"
      className={className}
      disabled={Boolean(readOnly)}
      title={readOnly?.replaceAll("`", "")}
      onClick={() => ("intent" in fix ? review(fix.intent) : openSettings?.(fix.settings.variable))}
    >
      <span>
        <Text>{fix.label}</Text>
      </span>
    </button>
  );
}
