import { ChevronDown } from "lucide-react";
import type { HookReport } from "@/lib/hook";

interface AgentPickerProps {
  report: HookReport;
  onChange: (agent: string) => void;
}

export function AgentPicker({ report: { agent, agents }, onChange }: AgentPickerProps) {
  if (agents.length < 2) return null;
  return (
    <div className="relative flex max-w-full items-center sm:ml-auto">
      <select
        aria-label="Agent"
        value={agent ?? ""}
        onChange={({ target }) => onChange(target.value)}
        className="field-sizing-content h-8 min-w-0 cursor-pointer appearance-none truncate rounded-lg border bg-card pr-8 pl-3 font-medium hover:bg-inset"
      >
        {agent === null && <option value="">No agent</option>}
        {agents.map(({ id, hooksLoad }) => (
          <option key={id} value={id}>
            {`Agent: ${id}${hooksLoad ? "" : " (workspace hooks not loaded)"}`}
          </option>
        ))}
      </select>
      <ChevronDown size={14} className="pointer-events-none absolute right-2.5" />
    </div>
  );
}
