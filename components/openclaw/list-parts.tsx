import { FolderOpen, Package, Settings2 } from "lucide-react";
import { useQueryStates } from "nuqs";
import { AllHooksPanel } from "@/components/openclaw/all-hooks/all-hooks-panel";
import { ListSelect } from "@/components/ui/list-select";
import { modeParams } from "@/components/hooks/mode-params";
import { NewHookLink } from "@/components/hooks/new-hook-link";
import { listParams } from "@/components/hooks/search-params";
import { useLeave } from "@/components/review/unsaved-guard";
import { Button, buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { EmptyState } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { HookReport } from "@/lib/hook";

export function Actions() {
  const [{ settings }, setModes] = useQueryStates(modeParams);
  const leave = useLeave();
  return (
    <>
      <Link href="/packs" className={buttonClass()}>
        <Package size={14} className="max-sm:hidden" />
        Packs
      </Link>
      <Button aria-pressed={settings} onClick={() => leave(() => void setModes({ settings: !settings }))}>
        <Settings2 size={14} className="max-sm:hidden" />
        <span>
          Settings <span className="max-sm:sr-only">for all hooks</span>
        </span>
      </Button>
    </>
  );
}

export function Panel() {
  const [{ settings }] = useQueryStates(modeParams);
  return settings && <AllHooksPanel />;
}

export function AgentPicker({ report: { agent, agents } }: { report: HookReport }) {
  const [, setParams] = useQueryStates(listParams);
  if (agents.length < 2) return null;
  return (
    <div className="flex max-w-full sm:ml-auto">
      <ListSelect label="Agent" value={agent} onChange={(agent) => void setParams({ agent })}>
        {agent === null && <option value="">No agent</option>}
        {agents.map(({ id, hooksLoad }) => (
          <option key={id} value={id}>
            {`Agent: ${id}${hooksLoad ? "" : " (workspace hooks not loaded)"}`}
          </option>
        ))}
      </ListSelect>
    </div>
  );
}

export function NoHooks() {
  return (
    <EmptyState icon={FolderOpen} title="No hooks were found" action={<NewHookLink />}>
      <Text>
        {
          "A hook is a folder with a `HOOK.md` and a `handler.ts`. Put one under `hooks/` in the state folder or a workspace, and it will appear here."
        }
      </Text>
    </EmptyState>
  );
}
