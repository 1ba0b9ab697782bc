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
    <select
      aria-label={label}
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value || null)}
      className="select field-sizing-content h-8 max-w-full min-w-0 rounded-lg border bg-card pr-7 pl-3 font-medium hover:bg-inset"
    >
      {children}
    </select>
  );
}
