import { useMutation, useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import { useStatus, useTRPC } from "@/components/api/client";
import { Text } from "@/components/ui/text";
import type { ChangePreview } from "@/lib/change";
import type { Hook } from "@/lib/hook";
import { Remarks } from "./remarks";

export type HookSwitchControl = ReturnType<typeof useHookSwitch>;

export function useHookSwitch(hook: Hook, agent?: string) {
  const trpc = useTRPC();
  const readOnly = useStatus()?.readOnly ?? null;
  const queries = useQueryClient();
  const { mutate, reset, data, error, variables, isPending } = useMutation(
    trpc.hooks.switch.mutationOptions({
      // Quick clicks are sent in turn, so that each is planned on the file that the last one wrote.
      scope: { id: "config" },
      async onSuccess({ outcome, preview }) {
        if (outcome === "ask") return;
        announce(preview);
        // The switch holds its new position until the report has caught up with it.
        await queries.invalidateQueries(trpc.hooks.report.pathFilter());
      },
    }),
  );

  return {
    hook,
    on: isPending ? variables.on : hook.on,
    locked: hook.locked ?? readOnly,
    saving: isPending,
    /** Why the last click changed nothing, for as long as the hook is not as that click asked. */
    refusal: error && variables.on !== hook.on ? error.message : null,
    set: (on: boolean) => mutate({ id: hook.id, agent, on }),
    question:
      data?.outcome === "ask" && variables
        ? {
            preview: data.preview,
            accept: () => mutate({ ...variables, accepted: data.preview.id }),
            decline: reset,
          }
        : null,
  };
}

/** Each change takes down the toast of the last, whose warning may no longer hold. */
function announce(preview: ChangePreview) {
  toast.dismiss();
  const title = <Text>{preview.title}</Text>;
  const description = <Remarks preview={preview} />;
  if (preview.warnings.length > 0) toast.warning(title, { description, duration: Infinity });
  else if (preview.notes.length > 0) toast.info(title, { description, duration: 10_000 });
}
