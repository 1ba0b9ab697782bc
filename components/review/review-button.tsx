import { useStatus } from "@/components/api/client";
import { useReview } from "@/components/review/use-review";
import { Button } from "@/components/ui/button";
import type { Intent } from "@/lib/intent";
import type { ComponentProps } from "react";

type ReviewButtonProps = ComponentProps<typeof Button> & { intent: Intent; onSaved?: () => void };

/** Opens the review of a change, or says why nothing can be changed. */
export function ReviewButton({ intent, onSaved, ...props }: ReviewButtonProps) {
  const review = useReview();
  const readOnly = useStatus()?.readOnly;
  return (
    <Button
      disabled={Boolean(readOnly)}
      title={readOnly?.replaceAll("`", "")}
      onClick={() => review(intent, { onSaved })}
      {...props}
    />
  );
}
