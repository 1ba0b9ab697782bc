import { use } from "react";
import { useStatus } from "@/components/api/client";
import { ProgramControlContext } from "@/components/programs/control";
import { useReview } from "@/components/review/use-review";
import { Text } from "@/components/ui/text";
import { isProgramFix, tabOf, type Fix, type FixTab } from "@/lib/problem";

interface FixButtonProps {
  fix: Fix;
  className: string;
  openTab?: (tab: FixTab) => void;
}

export function FixButton({ fix, className, openTab }: FixButtonProps) {
  const review = useReview();
  const control = use(ProgramControlContext);
  const status = useStatus();
  const readOnly = "tab" in fix ? undefined : status?.readOnly;

  function act() {
    if ("intent" in fix) review(fix.intent);
    else if (isProgramFix(fix)) control?.perform(fix);
    else openTab?.(tabOf(fix));
  }
  return (
    <button
      type="button"
      className={className}
      disabled={Boolean(readOnly) || (isProgramFix(fix) && control?.isBusy)}
      title={readOnly?.replaceAll("`", "")}
      onClick={act}
    >
      <span>
        <Text>{fix.label}</Text>
      </span>
    </button>
  );
}
