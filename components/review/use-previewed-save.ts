import { keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { useStatus, useTRPC } from "@/components/api/client";
import { useDebounced } from "@/components/ui/browser";
import type { Intent } from "@/lib/intent";
import { useSave } from "./use-save";

const PAUSE_MS = 250;

const VERBS: Partial<Record<Intent["kind"], string>> = {
  "new-hook": "Create",
  recipe: "Add recipe",
  "copy-hook": "Copy",
  "skill-hook": "Install",
  "delete-hook": "Delete",
  "pack-remove": "Remove",
};

export interface ReviewOptions {
  intent: Intent;
  /** What in the form must be put right first. */
  blocked?: string | null;
  onSaved?: () => void;
  /** The save failed, or needs a new yes. */
  onNotSaved?: () => void;
}

export type PreviewedSave = ReturnType<typeof usePreviewedSave>;

/** Previews an intent as it changes, and saves only what was shown. */
export function usePreviewedSave({ intent, blocked, onSaved, onNotSaved }: ReviewOptions) {
  const { preview: previews } = useTRPC().changes;
  const queries = useQueryClient();
  const readOnly = useStatus()?.readOnly;
  // As text, so that an equal intent from a new render does not start the pause again.
  const present = JSON.stringify(intent);
  const settled = useDebounced(present, PAUSE_MS);

  const save = useSave({
    onSaved,
    onAsk: (preview, asked) => queries.setQueryData(previews.queryKey(asked), preview),
  });
  const { data, error, isPlaceholderData } = useQuery(
    previews.queryOptions(JSON.parse(settled) as Intent, {
      placeholderData: keepPreviousData,
      gcTime: 0,
      // A hook cannot be created twice, so a second preview would only be a refusal.
      enabled: !save.isPending && !(intent.kind === "new-hook" && save.data?.outcome === "saved"),
    }),
  );

  const preview = error ? undefined : data;
  const behind = present !== settled || isPlaceholderData || (!data && !error);
  const tried = JSON.stringify(save.variables?.intent) === present;
  return {
    preview,
    behind,
    blocked,
    isUndo: intent.kind === "undo",
    verb: VERBS[intent.kind] ?? "Save",
    saving: save.isPending,
    refusal: readOnly ?? error?.message ?? (tried ? save.error?.message : undefined),
    overtaken: tried && save.data?.outcome === "ask",
    ready: Boolean(preview?.diffs.length) && !behind && !save.isPending && !readOnly && !blocked,
    save: () =>
      save.mutate(
        { intent, accepted: preview?.id },
        { onSettled: (result) => (result && result.outcome !== "ask" ? undefined : onNotSaved?.()) },
      ),
  };
}
