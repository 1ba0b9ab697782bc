import { useCallback, useState, type ReactNode } from "react";
import { useStatus } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { Modal, ModalTitle } from "@/components/ui/modal";
import { HomeContext, Text } from "@/components/ui/text";
import { ReviewBody, SaveButton } from "./review-parts";
import { usePreviewedSave, type ReviewOptions } from "./use-previewed-save";
import { ReviewContext, type OpenReview } from "./use-review";
import { useSaveKeys } from "./use-save-keys";

export function ReviewProvider({ children }: { children: ReactNode }) {
  const [opened, setOpened] = useState<ReviewOptions | null>(null);
  const open = useCallback<OpenReview>((intent, options) => setOpened({ intent, ...options }), []);
  return (
    <ReviewContext value={open}>
      {children}
      {opened && <ReviewDialog {...opened} onClose={() => setOpened(null)} />}
    </ReviewContext>
  );
}

function ReviewDialog({ intent, onSaved, onClose }: ReviewOptions & { onClose: () => void }) {
  const review = usePreviewedSave({
    intent,
    onSaved() {
      onClose();
      onSaved?.();
    },
  });
  // A restart has a question of its own, which a key must not skip.
  useSaveKeys(() => review.ready && review.preview?.restart !== "automatic" && review.save());
  return (
    <HomeContext value={useStatus()?.home ?? ""}>
      {/* It stays open while saving, or a refusal would have nowhere to show. */}
      <Modal placement="wide" onClose={() => review.saving || onClose()}>
        <div className="flex max-h-[75dvh] flex-col gap-3">
          <ModalTitle className="text-base font-semibold">
            <Text>{review.preview?.title ?? "Review change"}</Text>
          </ModalTitle>
          <ReviewBody review={review} />
          <div className="flex justify-end gap-2">
            <Button disabled={review.saving} onClick={onClose}>
              Cancel
            </Button>
            <SaveButton review={review} />
          </div>
        </div>
      </Modal>
    </HomeContext>
  );
}
