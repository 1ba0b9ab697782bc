import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useState, type KeyboardEvent } from "react";
import { useHookName, useTRPC } from "@/components/api/client";
import { useProgram, type FacetWords } from "@/components/programs/program-ui";
import { Input } from "@/components/ui/field";
import { familyOf, searchWords } from "@/lib/event-filter";
import { capitalize } from "@/lib/text";
import { outcome, rowKind, type Facets, type Outcome, type RowKind } from "@/lib/timeline";
import { Menu, MENU_ITEM } from "@/components/ui/menu";

/** A family is offered beside its members, where it has several. */
function withFamilies(events: string[]): string[] {
  const families = events.map(familyOf).filter((family, index, all) => all.indexOf(family) < index);
  return [...new Set([...families, ...events])].sort();
}

/** The values of each filter, by the name of its parameter. */
export const FACETS = {
  event: ({ events }) => withFamilies(events),
  hook: ({ hooks }) => hooks.toSorted(),
  agent: ({ agents }) => agents.toSorted(),
  channel: ({ channels }) => channels.toSorted(),
  session: ({ sessions }) => sessions,
  outcome: () => outcome.options,
  kind: () => rowKind.options,
} satisfies Record<string, (facets: Facets) => string[]>;

export type FacetName = keyof typeof FACETS;

const KINDS: Record<RowKind, string> = {
  event: "Events",
  typed: "Typed hooks",
  notice: "Notices",
  test: "Test runs",
};

/** What each filter is called, and how its values read. */
export function useFacetWords(): Record<FacetName, FacetWords> {
  const { facets, outcomes } = useProgram().timeline;
  return {
    ...facets,
    event: { name: "event", label: (event) => event },
    hook: { name: "hook", label: useHookName() },
    outcome: { name: "outcome", label: (value) => capitalize(outcomes()[value as Outcome]) },
    kind: { name: "kind", label: (value) => KINDS[value as RowKind] },
  };
}

const SHOWN_WITHOUT_SEARCH = 8;
const MAX_SHOWN = 100;

interface FacetMenuProps {
  name: FacetName;
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function FacetMenu(props: FacetMenuProps) {
  const { name } = useFacetWords()[props.name];
  return (
    <Menu name={capitalize(name)} active={props.chosen.length > 0}>
      <Options {...props} />
    </Menu>
  );
}

function Options({ name, chosen, onChange }: FacetMenuProps) {
  const { data, error } = useQuery(useTRPC().timeline.facets.queryOptions(undefined, { gcTime: 0 }));
  // A link may name a value that the history lacks. It stays listed when it is unticked.
  const [chosenAtFirst] = useState(chosen);
  const [typed, setTyped] = useState("");
  const { name: noun, label } = useFacetWords()[name];
  if (!data) return <Remark>{error ? `The choices could not be read. ${error.message}` : "Loading…"}</Remark>;

  const all = [...new Set([...FACETS[name](data), ...chosenAtFirst])];
  const words = searchWords(typed);
  const found = all.filter((value) => {
    const text = searchWords(`${value} ${label(value)}`).join(" ");
    return words.every((word) => text.includes(word));
  });
  return (
    <div onKeyDown={moveOrTick}>
      {all.length > SHOWN_WITHOUT_SEARCH && (
        <Input
          autoFocus
          aria-label={`Find ${noun}s`}
          placeholder={`Find ${noun}s`}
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
            {label(value)}
          </span>
          {name === "event" && all.some((other) => other !== value && familyOf(other) === value) && (
            <span className="text-xs text-muted">(all)</span>
          )}
        </label>
      ))}
      {found.length === 0 && (
        <Remark>{all.length > 0 ? "Nothing matches." : `No ${noun} has been seen yet.`}</Remark>
      )}
      {found.length > MAX_SHOWN && (
        <Remark>{`${found.length - MAX_SHOWN} more. Type to narrow them.`}</Remark>
      )}
    </div>
  );
}

/** The arrows move through the search and the boxes. Enter ticks a box, or from the search its first match. */
function moveOrTick(event: KeyboardEvent<HTMLElement>) {
  const { key, target, currentTarget, nativeEvent } = event;
  if (nativeEvent.isComposing || !(target instanceof HTMLInputElement)) return;
  const inputs = [...currentTarget.querySelectorAll("input")];
  const index = inputs.indexOf(target);
  if (key === "ArrowDown") inputs[index + 1]?.focus();
  else if (key === "ArrowUp") inputs[index - 1]?.focus();
  else if (key === "Enter" && target.type === "checkbox") target.click();
  else if (key === "Enter" && target.value.trim()) inputs[index + 1]?.click();
  else return;
  event.preventDefault();
}

function Remark({ children }: { children: string }) {
  return <p className="px-2 py-1.5 text-xs text-muted">{children}</p>;
}
