import { useQuery } from "@tanstack/react-query";
import { Command } from "cmdk";
import { Search, X } from "lucide-react";
import { useQueryState } from "nuqs";
import { useMemo, useRef, useState, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { useReport, useStatus, useTRPC } from "@/components/api/client";
import { VerdictLabel } from "@/components/hooks/hook-parts";
import { useProgram } from "@/components/programs/program-ui";
import { IconButton } from "@/components/ui/button";
import { Modal, ModalTitle } from "@/components/ui/modal";
import { Text } from "@/components/ui/text";
import { latestUndoable } from "@/lib/change";
import { indexEntries } from "@/lib/palette-search";
import { listEntries, type Entry } from "./entries";
import { useAction } from "./use-action";

const LABEL = "Search hooks, pages and actions";

export function Palette({ onClose }: { onClose: () => void }) {
  const agent = useQueryState("agent")[0] ?? undefined;
  const { data: report, error } = useReport(agent);
  const lastChange = useLastChange();
  const writable = !useStatus()?.readOnly;
  const program = useProgram();
  const search = useMemo(
    () => indexEntries(listEntries({ program, report, agent, lastChange, writable })),
    [program, report, agent, lastChange, writable],
  );
  const [query, setQuery] = useState("");
  const { groups, hidden } = search(query);
  const perform = useAction();

  // Left to itself, cmdk scrolls to the highlight of the search before this one, and reads that one out.
  const [movedTo, setMovedTo] = useState<string | null>(null);
  const keys = groups.flatMap(([, entries]) => entries.map(({ key }) => key));
  const highlighted = keys.find((key) => key === movedTo) ?? keys[0];
  const list = useRef<HTMLDivElement>(null);

  function type(text: string) {
    setQuery(text);
    setMovedTo(null);
    list.current?.scrollTo(0, 0);
  }

  function choose({ action }: Entry) {
    flushSync(onClose);
    // By then the focus is back where it was, which is where a dialog that opens next will return it.
    setTimeout(() => perform(action));
  }

  return (
    <Modal placement="wide" onClose={onClose}>
      <ModalTitle className="sr-only">Search</ModalTitle>
      <Command
        label={LABEL}
        value={highlighted ?? ""}
        onValueChange={setMovedTo}
        shouldFilter={false}
        vimBindings={false}
        loop
        className="-m-5 outline-none"
      >
        <div className="flex items-center gap-2.5 border-b pr-2 pl-4">
          <Search size={15} className="text-muted" />
          <Command.Input asChild value={query} onValueChange={type}>
            <input
              aria-activedescendant={highlighted}
              placeholder={LABEL}
              maxLength={200}
              className="h-12 min-w-0 flex-1 outline-none placeholder:text-muted"
            />
          </Command.Input>
          {/* Enter here would otherwise reach the list, and run its entry. */}
          <IconButton
            icon={X}
            label="Close"
            onClick={onClose}
            onKeyDown={(event) => event.key === "Enter" && event.stopPropagation()}
          />
        </div>
        <Command.List asChild ref={list} label="Results">
          <Listbox>
            {groups.map(([name, entries]) => (
              <Command.Group
                key={name}
                heading={<p className="px-2 pt-3 pb-1 text-xs font-medium text-muted">{name}</p>}
                value={name}
              >
                {entries.map((entry) => (
                  <Option key={entry.key} id={entry.key} entry={entry} onSelect={() => choose(entry)} />
                ))}
              </Command.Group>
            ))}
          </Listbox>
        </Command.List>
        <div className="flex justify-between gap-4 border-t px-4 py-2 text-xs text-muted max-sm:has-[p:empty]:sr-only">
          <p role="status" className="min-h-4">
            {!report && (
              <Text>{error ? `The hooks could not be read. ${error.message} ` : "Loading hooks… "}</Text>
            )}
            {groups.length === 0
              ? "Nothing matches. Try a hook’s name, an event or a page."
              : hidden > 0 && `${hidden.toLocaleString("en")} more. Keep typing to narrow them.`}
          </p>
          <p aria-hidden className="shrink-0 max-sm:hidden">
            ↑↓ to move · Enter to choose · Esc to close
          </p>
        </div>
      </Command>
    </Modal>
  );
}

/** As for `hookscope undo`: the latest change that Hookscope made and that still stands. */
function useLastChange() {
  // Not kept between openings, or it would offer for a moment a change that is no longer the last.
  const { data } = useQuery(useTRPC().changes.page.queryOptions({}, { gcTime: 0 }));
  return latestUndoable(data?.changes ?? []);
}

/** The input names the highlighted option. cmdk's own word on it, here, can be out of date. */
function Listbox({ children }: { children: ReactNode }) {
  return (
    <div
      aria-activedescendant={undefined}
      className="h-[min(26rem,55dvh)] scroll-py-2 overflow-y-auto px-2 pb-2"
    >
      {children}
    </div>
  );
}

interface OptionProps {
  id: string;
  entry: Entry;
  onSelect: () => void;
}

function Option({ id, entry: { label, detail = "", hook }, onSelect }: OptionProps) {
  return (
    <Command.Item asChild value={id} onSelect={onSelect}>
      <div
        id={id}
        className="flex cursor-pointer items-center gap-2.5 rounded-lg px-2 py-1.5 -outline-offset-1 outline-accent/60 aria-selected:bg-inset aria-selected:outline"
      >
        <span className="min-w-0 font-medium">{hook ? label : <Text>{label}</Text>}</span>{" "}
        <span className="min-w-0 flex-1 truncate text-xs text-muted">
          <Text>{detail}</Text>
        </span>{" "}
        {hook && (
          <span className="flex shrink-0 text-xs">
            <VerdictLabel verdict={hook.verdict} />
          </span>
        )}
      </div>
    </Command.Item>
  );
}
