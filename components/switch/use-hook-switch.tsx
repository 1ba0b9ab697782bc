import { useStatus } from "@/components/api/client";
import { useReview } from "@/components/review/use-review";
import { useSave } from "@/components/review/use-save";
import type { Hook } from "@/lib/hook";

export type HookSwitchControl = ReturnType<typeof useHookSwitch>;

export function useHookSwitch(hook: Hook, agent?: string) {
  const readOnly = useStatus()?.readOnly ?? null;
  const review = useReview();
  const { mutate, error, variables, isPending } = useSave({ onAsk: (_, intent) => review(intent) });
  const asked = variables?.intent.kind === "switch" ? variables.intent.on : hook.on;

  return {
    hook,
    on: isPending ? asked : hook.on,
    locked: hook.locked ?? readOnly,
    saving: isPending,
    /** Why the last click changed nothing, for as long as the hook is not as that click asked. */
    refusal: error && asked !== hook.on ? error.message : null,
    set: (on: boolean) => mutate({ intent: { kind: "switch", ids: [hook.id], on, agent } }),
  };
}
