import { X } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useStatus } from "@/components/api/client";
import { useHydrated } from "@/components/ui/browser";
import { Button } from "@/components/ui/button";
import { SearchField } from "@/components/ui/search-field";
import { shortTime } from "@/lib/local-time";
import { capitalize } from "@/lib/text";
import { FacetMenu, FACETS, useFacetWords, type FacetName } from "./facet-menu";
import { filterParams, MAX_SEARCH_LENGTH } from "./search-params";
import { TimeMenu } from "./time-menu";

const FACET_NAMES = Object.keys(FACETS) as FacetName[];

function describeRange(from: Date | null, to: Date | null): string {
  const length = (to?.getTime() ?? Date.now()) - (from?.getTime() ?? 0);
  const text = (time: Date) => shortTime(time.getTime(), length / 10);
  return from && to
    ? `${text(from)} to ${text(to)}`
    : from
      ? `since ${text(from)}`
      : to
        ? `before ${text(to)}`
        : "";
}

export function FilterBar() {
  const [params, setParams] = useQueryStates(filterParams);
  const { q, errors, last, from, to } = params;
  const words = useFacetWords();
  const range = useHydrated() && !last && describeRange(from, to);
  const chosen = FACET_NAMES.flatMap((name) => params[name].map((value) => ({ name, value })));
  // Only typed rows are many enough to be worth a filter by kind.
  const hasKinds = useStatus()?.recorder?.traceTyped === true || params.kind.length > 0;
  const offered = FACET_NAMES.filter((name) => name !== "kind" || hasKinds);
  const choose = (name: FacetName, values: string[]) => void setParams({ [name]: values });

  return (
    <search className="space-y-2">
      <div className="flex flex-wrap gap-2">
        <SearchField
          label="Search events, sessions and errors"
          value={q}
          maxLength={MAX_SEARCH_LENGTH}
          onChange={(q) => void setParams({ q })}
          className="min-w-0 flex-[1_1_17rem]"
        />
        <div className="flex flex-wrap gap-1.5 max-sm:text-xs max-sm:*:flex-auto max-sm:*:px-1.5 sm:gap-2">
          {offered.map((name) => (
            <FacetMenu
              key={name}
              name={name}
              chosen={params[name]}
              onChange={(values) => choose(name, values)}
            />
          ))}
          <Button aria-pressed={errors} onClick={() => void setParams({ errors: !errors })}>
            Errors only
          </Button>
          <TimeMenu time={params} onChange={(time) => void setParams(time)} />
        </div>
      </div>
      {(chosen.length > 0 || range) && (
        <div role="group" aria-label="Filters in use" className="flex flex-wrap items-center gap-1.5 text-xs">
          {chosen.map(({ name, value }, index) => (
            <FilterChip
              key={index}
              name={capitalize(words[name].name)}
              value={words[name].label(value)}
              onRemove={() =>
                choose(
                  name,
                  params[name].filter((other) => other !== value),
                )
              }
            />
          ))}
          {range && (
            <FilterChip name="Time" value={range} onRemove={() => void setParams({ from: null, to: null })} />
          )}
          <button type="button" className="link ml-1 h-6" onClick={() => void setParams(null)}>
            Clear all
          </button>
        </div>
      )}
    </search>
  );
}

function FilterChip({ name, value, onRemove }: { name: string; value: string; onRemove: () => void }) {
  return (
    <button
      type="button"
      aria-label={`Remove ${name} ${value}`}
      onClick={onRemove}
      className="flex h-6 max-w-full items-center gap-1.5 rounded-md border bg-card pr-1.5 pl-2 hover:bg-inset"
    >
      <span className="shrink-0 text-muted">{name}</span> <span className="truncate">{value}</span>
      <X size={12} className="text-muted" />
    </button>
  );
}
