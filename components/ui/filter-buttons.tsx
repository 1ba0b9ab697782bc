import { Button } from "./button";

interface FilterButtonsProps<Id extends string> {
  filters: Record<Id, { label: string }>;
  value: Id;
  countOf: (id: Id) => number;
  onChange: (id: Id) => void;
}

/** One choice among a list's filters, each with the number that it would show. They wrap with the row around them. */
export function FilterButtons<Id extends string>({
  filters,
  value,
  countOf,
  onChange,
}: FilterButtonsProps<Id>) {
  return (
    <div role="group" aria-label="Show" className="contents">
      {(Object.keys(filters) as Id[]).map((id) => (
        <Button
          key={id}
          aria-pressed={id === value}
          onClick={() => onChange(id)}
          className="max-sm:gap-1 max-sm:px-2 max-sm:text-[13px]"
        >
          {filters[id].label} <span className="text-xs text-muted tabular-nums">{countOf(id)}</span>
        </Button>
      ))}
    </div>
  );
}
