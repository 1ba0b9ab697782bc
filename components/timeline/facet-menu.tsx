import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useState } from "react";
import { useTRPC } from "@/components/api/client";
import { Input } from "@/components/ui/field";
import { familyOf, searchWords } from "@/lib/event-filter";
import { channelName, OUTCOMES } from "@/lib/event-text";
import { capitalize } from "@/lib/text";
import { outcome, type Facets, type Outcome } from "@/lib/timeline";
import { Menu, MENU_ITEM } from "./menu";

interface Facet {
  values: (facets: Facets) => string[];
  label?: (value: string) => string;
}

/** A family is offered beside its members, where it has several. */
function withFamilies(events: string[]): string[] {
  const families = events.map(familyOf).filter((family, index, all) => all.indexOf(family) < index);
  return [...new Set([...families, ...events])].sort();
}

/** By the name of the filter's parameter. */
export const FACETS = {
  event: { values: ({ events }) => withFamilies(events) },
  hook: { values: ({ hooks }) => hooks.toSorted() },
  agent: { values: ({ agents }) => agents.toSorted() },
  channel: { values: ({ channels }) => channels.toSorted(), label: channelName },
  session: { values: ({ sessions }) => sessions },
  outcome: { values: () => outcome.options, label: (value) => capitalize(OUTCOMES[value as Outcome].label) },
} satisfies Record<string, Facet>;

export type FacetName = keyof typeof FACETS;

export function labelOf(name: FacetName, value: string): string {
  const facet: Facet = FACETS[name];
  return facet.label?.(value) ?? value;
}

const SHOWN_WITHOUT_SEARCH = 8;
const MAX_SHOWN = 100;

interface FacetMenuProps {
  name: FacetName;
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function FacetMenu(props: FacetMenuProps) {
  return (
    <Menu name={capitalize(props.name)} active={props.chosen.length > 0}>
      <Options {...props} />
    </Menu>
  );
}

function Options({ name, chosen, onChange }: FacetMenuProps) {
  const { data, error } = useQuery(useTRPC().timeline.facets.queryOptions(undefined, { gcTime: 0 }));
  // A link may name a value that the history lacks. It stays listed when it is unticked.
  const [chosenAtFirst] = useState(chosen);
  const [typed, setTyped] = useState("");
  if (!data) return <Remark>{error ? `The choices could not be read. ${error.message}` : "Loading…"}</Remark>;

  const all = [...new Set([...FACETS[name].values(data), ...chosenAtFirst])];
  const words = searchWords(typed);
  const found = all.filter((value) => {
    const text = searchWords(`${value} ${labelOf(name, value)}`).join(" ");
    return words.every((word) => text.includes(word));
  });
  return (
    <>
      {all.length > SHOWN_WITHOUT_SEARCH && (
        <Input
          autoFocus
          aria-label={`Find ${name}s`}
          placeholder={`Find ${name}s`}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          className="mb-1"
        />
      )}
      {found.slice(0, MAX_SHOWN).map((value, index) => (
        <label key={value} className={MENU_ITEM}>
          <input
            type="checkbox"
            autoFocus={index === 0 && all.length <= SHOWN_WITHOUT_SEARCH}
            checked={chosen.includes(value)}
            onChange={({ target }) =>
              onChange(target.checked ? [...chosen, value] : chosen.filter((other) => other !== value))
            }
            className="size-3.5 shrink-0 accent-accent"
          />
          <span className={clsx((name === "event" || name === "session") && "font-mono text-xs leading-5")}>
            {labelOf(name, value)}
          </span>
          {name === "event" && all.some((other) => other !== value && familyOf(other) === value) && (
            <span className="text-xs text-muted">(all)</span>
          )}
        </label>
      ))}
      {found.length === 0 && (
        <Remark>{all.length > 0 ? "Nothing matches." : `No ${name} has been seen yet.`}</Remark>
      )}
      {found.length > MAX_SHOWN && (
        <Remark>{`${found.length - MAX_SHOWN} more. Type to narrow them.`}</Remark>
      )}
    </>
  );
}

function Remark({ children }: { children: string }) {
  return <p className="px-2 py-1.5 text-xs text-muted">{children}</p>;
}
