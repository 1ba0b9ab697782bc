import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/client";
import { Pending } from "@/components/ui/states";
import { CheckChip, toggled } from "@/components/ui/check-chip";

interface EventPickerProps {
  value: string[];
  onChange: (events: string[]) => void;
}

export function EventPicker({ value, onChange }: EventPickerProps) {
  const { data, error, refetch } = useQuery(useTRPC().newHook.families.queryOptions());
  if (!data) return <Pending what="the events" error={error} retry={refetch} />;

  // With both a family and one of its events, the handler would be called twice.
  const toggleFamily = (family: string) =>
    onChange(toggled(value, family).filter((event) => !event.startsWith(`${family}:`)));

  return (
    <fieldset className="min-w-0 space-y-1.5">
      <legend className="mb-1 text-xs font-medium">Events</legend>
      {data.map(({ family, events }) => (
        <div key={family} className="flex gap-1.5 max-sm:flex-col">
          <code className="w-18 shrink-0 text-xs text-muted sm:pt-1.5">{family}</code>
          <div className="flex flex-wrap gap-1.5">
            <CheckChip
              aria-label={`All ${family} events`}
              checked={value.includes(family)}
              onChange={() => toggleFamily(family)}
            >
              All
            </CheckChip>
            {events.map(({ name, when }) => (
              <CheckChip
                key={name}
                aria-label={name}
                title={when}
                checked={value.includes(name) || value.includes(family)}
                disabled={value.includes(family)}
                onChange={() => onChange(toggled(value, name))}
              >
                <code>{name.slice(family.length + 1)}</code>
              </CheckChip>
            ))}
          </div>
        </div>
      ))}
    </fieldset>
  );
}
