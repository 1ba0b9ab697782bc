import { ListChecks, Settings2 } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useStatus } from "@/components/api/client";
import { useLeave } from "@/components/review/unsaved-guard";
import { Button } from "@/components/ui/button";
import { NO_SELECTION } from "@/lib/hook-selection";
import { modeParams } from "./mode-params";

export function ListActions({ anyHooks }: { anyHooks: boolean }) {
  const [{ settings, select }, setModes] = useQueryStates(modeParams);
  const readOnly = useStatus()?.readOnly;
  const leave = useLeave();

  return (
    <div className="flex gap-2">
      {anyHooks && !readOnly && (
        <Button
          aria-pressed={select !== null}
          onClick={() => void setModes({ select: select === null ? NO_SELECTION : null })}
        >
          <ListChecks size={14} />
          Select
        </Button>
      )}
      <Button aria-pressed={settings} onClick={() => leave(() => void setModes({ settings: !settings }))}>
        <Settings2 size={14} />
        Settings for all hooks
      </Button>
    </div>
  );
}
