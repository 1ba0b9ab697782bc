import { useStatus } from "@/components/api/client";
import { useGatewayControl } from "@/components/gateway/use-gateway-control";
import { useReview } from "@/components/review/use-review";
import { Text } from "@/components/ui/text";
import { tabOf, type Fix, type FixTab } from "@/lib/problem";

interface FixButtonProps {
  fix: Fix;
  className: string;
  openTab?: (tab: FixTab) => void;
}

export function FixButton({ fix, className, openTab }: FixButtonProps) {
  const review = useReview();
  const gateway = useGatewayControl();
  const status = useStatus();
  const readOnly = "tab" in fix ? undefined : status?.readOnly;

  function act() {
    if ("intent" in fix) review(fix.intent);
    else if ("gateway" in fix) gateway.perform(fix.gateway);
    else openTab?.(tabOf(fix));
  }
  return (
    <button
      type="button"
      className={className}
      disabled={Boolean(readOnly) || ("gateway" in fix && gateway.isBusy)}
      title={readOnly?.replaceAll("`", "")}
      onClick={act}
    >
      <span>
        <Text>{fix.label}</Text>
      </span>
    </button>
  );
}
