import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";

interface ListSelectProps {
  label: string;
  value: string | null;
  /** An option with an empty value gives null. */
  onChange: (value: string | null) => void;
  children: ReactNode;
}

/** A choice among the list's filters, as wide as its value. */
export function ListSelect({ label, value, onChange, children }: ListSelectProps) {
  return (
    <div className="relative flex max-w-full items-center">
      <select
        aria-label={label}
        value={value ?? ""}
        onChange={({ target }) => onChange(target.value || null)}
        className="field-sizing-content h-8 min-w-0 cursor-pointer appearance-none truncate rounded-lg border bg-card pr-8 pl-3 font-medium hover:bg-inset"
      >
        {children}
      </select>
      <ChevronDown size={14} className="pointer-events-none absolute right-2.5" />
    </div>
  );
}
