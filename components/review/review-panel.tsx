import { useEffect, useRef, useState, type ReactNode, type RefObject } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { ReviewBody, SaveButton } from "./review-parts";
import { usePreviewedSave, type ReviewOptions } from "./use-previewed-save";

interface ReviewPanelProps extends ReviewOptions {
  onDiscard: () => void;
  /** What the form has to add. */
  children?: ReactNode;
}

/** The review of a form's unsaved edits, shown under it. It leaves the focus on its nearest focusable parent. */
export function ReviewPanel({ onDiscard, children, ...options }: ReviewPanelProps) {
  const review = usePreviewedSave(options);
  const panel = useRef<HTMLElement>(null);

  useEffect(() => {
    // With no column beside the forms, the toast of the last save would lie on top.
    if (!matchMedia("(min-width: 64rem)").matches) toast.dismiss();
    const form = panel.current?.parentElement?.closest<HTMLElement>("[tabindex]");
    return () => {
      if (document.activeElement === document.body) form?.focus({ preventScroll: true });
    };
  }, []);

  return (
    <>
      <UnsavedBar panel={panel} />
      <section
        ref={panel}
        aria-label="Review change"
        tabIndex={-1}
        className="card flex scroll-mt-4 flex-col gap-2.5 border-accent p-4"
      >
        <h2 className="font-semibold">Review change</h2>
        {children}
        <ReviewBody review={review} />
        <div className="flex items-center gap-2">
          <p role="status" className="flex-1 text-xs text-muted">
            {review.saving && "Saving…"}
          </p>
          <Button disabled={review.saving} onClick={onDiscard}>
            Discard
          </Button>
          <SaveButton review={review} />
        </div>
      </section>
    </>
  );
}

/** Leads to the review while that is out of sight. It takes no room, so the page holds still. */
function UnsavedBar({ panel }: { panel: RefObject<HTMLElement | null> }) {
  const [isInSight, setInSight] = useState(true);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setInSight(entries.at(-1)?.isIntersecting ?? true),
      { rootMargin: "0px 0px -48px" },
    );
    if (panel.current) observer.observe(panel.current);
    return () => observer.disconnect();
  }, [panel]);

  function reveal() {
    panel.current?.focus({ preventScroll: true });
    panel.current?.scrollIntoView({ block: "nearest" });
  }

  if (isInSight) return null;
  return (
    <div className="sticky bottom-2 z-10 mb-0 h-0">
      <button
        type="button"
        onClick={reveal}
        className="card absolute inset-x-0 bottom-0 h-9 border-accent px-4 text-left text-[13px] shadow-lg"
      >
        Unsaved change · <span className="link font-medium">Review</span>
      </button>
    </div>
  );
}
