import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useId, useState, type ComponentProps, type KeyboardEvent } from "react";
import { useTRPC } from "@/components/api/client";
import { MAX_PATTERN_LENGTH } from "@/lib/bootstrap";

interface PatternInputProps extends ComponentProps<"input"> {
  value: string;
  agent: string | undefined;
  onText: (text: string) => void;
}

const lastName = (pattern: string) => /[^/]*\/?$/.exec(pattern)?.[0];
const reveal = (option: HTMLElement | null) =>
  option?.scrollIntoView({ block: "nearest", inline: "nearest" });

/**
 * A field that offers ways to finish a path. They lie on the one line under it, where they cover no control
 * and move nothing, and none is taken unless it is chosen.
 */
export function PatternInput({ value, agent, onText, ...props }: PatternInputProps) {
  const listId = useId();
  const [isAsking, setAsking] = useState(false);
  const [chosen, setChosen] = useState<string>();
  const { data = [] } = useQuery(
    useTRPC().bootstrap.complete.queryOptions(
      { agent, typed: value },
      {
        enabled: isAsking,
        placeholderData: keepPreviousData,
        staleTime: 0,
        gcTime: 0,
        trpc: { abortOnUnmount: true },
      },
    ),
  );
  const fitsTyped = (it: string) => it !== value && it.toLowerCase().startsWith(value.toLowerCase());
  const offers = isAsking ? data.filter(fitsTyped) : [];
  const active = offers.findIndex((offer) => offer === chosen);

  function enter(text: string) {
    onText(text);
    setChosen(undefined);
    setAsking(true);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || event.altKey) return;
    const offer = offers[active];
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      setAsking(true);
      setChosen(
        offers.at(event.key === "ArrowDown" ? (active + 1) % offers.length : Math.max(active, 0) - 1),
      );
    } else if (event.key === "Enter" && offer) enter(offer);
    else if (event.key === "Escape" && offers.length > 0) setAsking(false);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <input
        {...props}
        role="combobox"
        aria-label="Pattern"
        aria-autocomplete="list"
        aria-expanded={offers.length > 0}
        aria-controls={listId}
        aria-activedescendant={active < 0 ? undefined : `${listId}-${active}`}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        maxLength={MAX_PATTERN_LENGTH}
        placeholder="packages/*/AGENTS.md"
        value={value}
        onChange={({ target }) => enter(target.value)}
        onFocus={() => setAsking(value === "")}
        onBlur={() => setAsking(false)}
        onKeyDown={onKeyDown}
        className="h-8 min-w-0 grow basis-48 px-2.5 font-mono text-[13px] outline-none placeholder:text-muted"
      />
      <ul
        id={listId}
        role="listbox"
        aria-label="Paths in the workspace"
        hidden={offers.length === 0}
        tabIndex={-1}
        // A click must leave the focus in the field.
        onMouseDown={(event) => event.preventDefault()}
        className="absolute inset-x-0 top-full mt-0.5 flex h-6.5 items-center gap-1 overflow-x-auto bg-card [scrollbar-width:none]"
      >
        {offers.map((offer, index) => (
          <li
            key={offer}
            id={`${listId}-${index}`}
            ref={index === active ? reveal : undefined}
            role="option"
            aria-selected={index === active}
            onClick={() => enter(offer)}
            className={clsx(
              "cursor-pointer rounded-md px-2 py-1 font-mono text-xs whitespace-nowrap",
              index === active ? "bg-accent text-on-accent" : "bg-inset hover:text-accent",
            )}
          >
            {lastName(offer)}
          </li>
        ))}
      </ul>
    </>
  );
}
