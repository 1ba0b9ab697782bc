import { useMutation, useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import { useRefresh, useTRPC } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { Text } from "@/components/ui/text";
import type { ChangePreview, SaveResult } from "@/lib/change";
import type { Intent } from "@/lib/intent";
import { Remarks } from "./consequences";
import { useReview, type OpenReview } from "./use-review";

interface SaveHandlers {
  /** Nothing was written: this preview needs a yes first. */
  onAsk?: (preview: ChangePreview, intent: Intent) => void;
  onSaved?: () => void;
}

/** Every write goes through this. It stays pending until the page shows what was written. */
export function useSave({ onAsk, onSaved }: SaveHandlers = {}) {
  const trpc = useTRPC();
  const queries = useQueryClient();
  const refresh = useRefresh();
  return useMutation(
    trpc.changes.save.mutationOptions({
      // Quick clicks are sent in turn, so that each is planned on the file that the last one wrote.
      scope: { id: "config" },
      gcTime: 0,
      async onSuccess(result, { intent }) {
        if (result.outcome === "ask") return onAsk?.(result.preview, intent);
        void refresh();
        // Not the previews: one of a large workspace can take long.
        await Promise.all(
          [trpc.status, trpc.hooks, trpc.settings, trpc.bundled, trpc.skills, trpc.changes.page].map(
            (router) =>
              queries.refetchQueries(
                { queryKey: router.pathKey(), type: "active" },
                { cancelRefetch: false },
              ),
          ),
        );
        onSaved?.();
        announce(result);
      },
    }),
  );
}

/** Saves a switch or an undo in one click, or opens its review if it does more than it says. */
export function useQuickSave(): OpenReview {
  const review = useReview();
  const { mutateAsync } = useSave();
  return (intent, options) => {
    mutateAsync({ intent }).then(
      ({ outcome }) => (outcome === "ask" ? review(intent, options) : options?.onSaved?.()),
      (error: unknown) =>
        toast.error("Not changed", {
          description: error instanceof Error && <Text>{error.message}</Text>,
          duration: Infinity,
        }),
    );
  };
}

/** Each change takes down the toast of the last, whose warning may no longer hold. */
function announce(result: SaveResult) {
  toast.dismiss();
  if (result.outcome !== "saved") return void toast.info("Nothing to change");

  const { preview, change } = result;
  const needsCare = preview.warnings.length > 0 || preview.restart === "needed";
  toast[needsCare ? "warning" : "success"](<Text>{`Saved: ${preview.title}`}</Text>, {
    description: <Remarks preview={preview} />,
    action: <UndoButton change={change} />,
    duration: needsCare ? Infinity : 10_000,
  });
}

function UndoButton({ change }: { change: number }) {
  const save = useQuickSave();
  function undo() {
    toast.dismiss();
    save({ kind: "undo", change });
  }
  return (
    <Button className="ml-auto" onClick={undo}>
      Undo
    </Button>
  );
}
