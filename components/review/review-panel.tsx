import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ReviewBody, SaveButton } from "./review-parts";
import { usePreviewedSave, type ReviewOptions } from "./use-previewed-save";

interface ReviewPanelProps extends ReviewOptions {
  onDiscard: () => void;
  /** What the form has to add. */
  children?: ReactNode;
}

/** The review of a form's unsaved edits, shown under it. */
export function ReviewPanel({ onDiscard, children, ...options }: ReviewPanelProps) {
  const review = usePreviewedSave(options);
  return (
    <section
      aria-label="Review change"
      className="card flex max-h-[50dvh] flex-col gap-2.5 border-accent p-4"
    >
      <div className="flex items-center gap-2">
        <h2 className="font-semibold">Review change</h2>
        <p role="status" className="flex-1 text-xs text-muted">
          {review.saving && "Saving…"}
        </p>
        <Button disabled={review.saving} onClick={onDiscard}>
          Discard
        </Button>
        <SaveButton review={review} />
      </div>
      {children}
      <ReviewBody review={review} />
    </section>
  );
}
