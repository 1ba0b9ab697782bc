import { ListChecks, Package, Settings2 } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useStatus } from "@/components/api/client";
import { NewHookLink } from "@/components/authoring/new-hook-link";
import { useLeave } from "@/components/review/unsaved-guard";
import { Button, buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { NO_SELECTION } from "@/lib/hook-selection";
import { modeParams } from "./mode-params";

export function ListActions({ anyHooks }: { anyHooks: boolean }) {
  const [{ settings, select }, setModes] = useQueryStates(modeParams);
  const readOnly = useStatus()?.readOnly;
  const leave = useLeave();

  return (
    <div className="flex flex-wrap gap-2">
      {anyHooks && !readOnly && (
        <Button
          aria-pressed={select !== null}
          onClick={() => void setModes({ select: select === null ? NO_SELECTION : null })}
        >
          <ListChecks size={14} />
          Select
        </Button>
      )}
      <Link href="/packs" className={buttonClass()}>
        <Package size={14} />
        Packs
      </Link>
      <Button aria-pressed={settings} onClick={() => leave(() => void setModes({ settings: !settings }))}>
        <Settings2 size={14} />
        Settings for all hooks
      </Button>
      <NewHookLink />
    </div>
  );
}
