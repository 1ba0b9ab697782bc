import { Button } from "@/components/ui/button";
import { Text } from "@/components/ui/text";
import type { AllHooksSettings } from "@/lib/settings";

interface MasterSwitchProps {
  stored: AllHooksSettings;
  value: boolean | null;
  onChange: (on: boolean) => void;
}

/** Two buttons, because a switch cannot show "not set", which acts like neither on nor off. */
export function MasterSwitch({ stored, value, onChange }: MasterSwitchProps) {
  return (
    <div role="group" aria-label="Master switch" className="card space-y-2.5 p-4">
      <div className="flex flex-wrap items-baseline gap-x-1.5">
        <h2 className="font-semibold">Master switch</h2>
        <code className="text-xs text-muted">hooks.internal.enabled</code>
      </div>
      <div className="flex items-center gap-2">
        <Button aria-pressed={value === true} onClick={() => onChange(true)}>
          On
        </Button>
        <Button aria-pressed={value === false} onClick={() => onChange(false)}>
          Off
        </Button>
        {value === null && <span className="ml-1 text-muted">Not set</span>}
      </div>
      <p className="text-[13px] leading-5 text-muted">
        <span className="font-medium text-ink">As saved:</span> <Text>{stored.selection}</Text>
      </p>
    </div>
  );
}
