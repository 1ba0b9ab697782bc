import type { LucideIcon } from "lucide-react";
import { useId } from "react";

interface StartingPointsProps<Id extends string> {
  choices: Record<Id, { label: string; summary: string }>;
  icons: Record<Id, LucideIcon>;
  value: Id;
  onChange: (id: Id) => void;
}

/** What a new hook is made from, as cards in the order of `icons`. */
export function StartingPoints<Id extends string>({
  choices,
  icons,
  value,
  onChange,
}: StartingPointsProps<Id>) {
  const name = useId();
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 text-xs font-medium">Start from</legend>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(min(10.5rem,100%),1fr))] gap-2">
        {(Object.entries(icons) as [Id, LucideIcon][]).map(([id, Icon]) => (
          <label
            key={id}
            className="card block cursor-pointer space-y-0.5 px-3 py-2.5 hover:bg-inset has-checked:border-accent has-checked:bg-accent/8"
          >
            <span className="flex items-center gap-1.5 text-[13px] font-semibold">
              <Icon size={15} className={id === value ? "text-accent" : "text-muted"} />
              {choices[id].label}
              <input
                type="radio"
                name={name}
                aria-label={choices[id].label}
                aria-describedby={`${name}-${id}`}
                checked={id === value}
                onChange={() => onChange(id)}
                className="ml-auto shrink-0 accent-accent"
              />
            </span>
            <span id={`${name}-${id}`} className="block text-xs text-muted">
              {choices[id].summary}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
