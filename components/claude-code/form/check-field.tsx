import { useId } from "react";

interface CheckFieldProps {
  label: string;
  hint?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function CheckField({ label, hint, checked, onChange }: CheckFieldProps) {
  const id = useId();
  return (
    <div className="flex flex-wrap items-center gap-x-2 text-xs">
      <label className="flex min-h-6 items-center gap-1.5 font-medium">
        <input
          type="checkbox"
          className="accent-accent"
          aria-describedby={hint && id}
          checked={checked}
          onChange={({ target }) => onChange(target.checked)}
        />
        {label}
      </label>
      {hint && (
        <span id={id} className="text-muted">
          {hint}
        </span>
      )}
    </div>
  );
}
