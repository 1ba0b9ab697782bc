import { useStatus } from "@/components/api/client";
import { useReview } from "@/components/review/use-review";
import { Button } from "@/components/ui/button";
import type { Intent } from "@/lib/intent";
import type { ComponentProps } from "react";

/** Opens the review of a change, or says why nothing can be changed. */
export function ReviewButton({ intent, ...props }: ComponentProps<typeof Button> & { intent: Intent }) {
  const review = useReview();
  const readOnly = useStatus()?.readOnly;
  return (
    <Button
      disabled={Boolean(readOnly)}
      title={readOnly?.replaceAll("`", "")}
      onClick={() => review(intent)}
      {...props}
    />
  );
}
