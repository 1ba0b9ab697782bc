import { Lock } from "lucide-react";
import { Toggle } from "@/components/ui/toggle";
import type { HookSwitchControl } from "./use-hook-switch";

export function HookSwitch({ control: { hook, on, locked, set } }: { control: HookSwitchControl }) {
  // The title is the switch's accessible description as well as its tooltip.
  const title = locked?.replaceAll("`", "");
  return (
    <span title={title} className="relative flex shrink-0 items-center gap-1.5">
      {locked && <Lock size={12} className="text-muted" />}
      <Toggle
        aria-label={hook.name}
        title={title}
        checked={on}
        disabled={locked !== null}
        onCheckedChange={set}
      />
    </span>
  );
}
