import { ListChecks } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useStatus } from "@/components/api/client";
import { useProgram } from "@/components/programs/program-ui";
import { Button } from "@/components/ui/button";
import { NO_SELECTION } from "@/lib/hook-selection";
import { modeParams } from "./mode-params";
import { NewHookLink } from "./new-hook-link";

export function ListActions({ anyHooks }: { anyHooks: boolean }) {
  const [{ select }, setModes] = useQueryStates(modeParams);
  const readOnly = useStatus()?.readOnly;
  const { Actions } = useProgram().list;

  return (
    <div className="flex flex-wrap gap-2">
      {anyHooks && !readOnly && (
        <Button
          aria-pressed={select !== null}
          onClick={() => void setModes({ select: select === null ? NO_SELECTION : null })}
        >
          <ListChecks size={14} className="max-sm:hidden" />
          Select
        </Button>
      )}
      {Actions && <Actions />}
      <NewHookLink />
    </div>
  );
}
