import { Lock } from "lucide-react";
import { Switch } from "radix-ui";
import { ConfirmChange } from "./confirm-change";
import type { HookSwitchControl } from "./use-hook-switch";

export function HookSwitch({ control: { hook, on, locked, set, question } }: { control: HookSwitchControl }) {
  // The title is the switch's accessible description as well as its tooltip.
  const title = locked?.replaceAll("`", "");
  return (
    <span title={title} className="relative flex shrink-0 items-center gap-1.5">
      {locked && <Lock size={12} className="text-muted" />}
      <Switch.Root
        aria-label={hook.name}
        title={title}
        checked={on}
        disabled={locked !== null}
        onCheckedChange={set}
        className="relative h-5 w-9 rounded-full bg-edge/60 p-0.5 after:absolute after:-inset-2.5 disabled:cursor-not-allowed disabled:opacity-45 aria-checked:bg-accent motion-safe:transition-colors"
      >
        <Switch.Thumb className="block size-4 rounded-full bg-[white] shadow-sm data-[state=checked]:translate-x-4 motion-safe:transition-transform" />
      </Switch.Root>
      {question && <ConfirmChange {...question} />}
    </span>
  );
}
