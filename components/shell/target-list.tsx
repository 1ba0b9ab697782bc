import { useQuery } from "@tanstack/react-query";
import { Command } from "cmdk";
import { Check } from "lucide-react";
import { usePathname } from "next/navigation";
import { useState } from "react";
import { useTRPC } from "@/components/api/client";
import { MENU_GROUP, MENU_ITEM, MENU_SEARCH } from "@/components/ui/menu";
import { Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import { fold } from "@/lib/hook-list";
import type { TargetSummary } from "@/lib/status";
import { withTarget } from "@/lib/target-url";
import { count, fileName } from "@/lib/text";

const MAX_IN_GROUP = 50;
const COUNTING_POLL_MS = 300;
/** Every program has these, so a switch stays on them. */
const SHARED_PAGES = ["/timeline", "/events", "/changes", "/settings"];

export function TargetList({ current }: { current: string }) {
  const { data: targets, error } = useQuery(
    useTRPC().targets.list.queryOptions(undefined, {
      gcTime: 0,
      refetchInterval: ({ state }) =>
        state.data?.some(({ attention }) => attention === null) ? COUNTING_POLL_MS : false,
    }),
  );
  const [search, setSearch] = useState("");
  const path = usePathname();
  const open = (key: string) =>
    location.assign(withTarget(SHARED_PAGES.includes(path) ? path : "/hooks", key));

  const words = fold(search).split(/\s+/);
  const found = (targets ?? []).filter(({ label, detail }) =>
    words.every((word) => fold(`${label} ${detail}`).includes(word)),
  );
  const groups = [...new Set(found.map(({ label }) => label))].map((label) => ({
    label,
    members: found.filter((target) => target.label === label),
  }));
  const hidden = groups.reduce((sum, { members }) => sum + Math.max(0, members.length - MAX_IN_GROUP), 0);

  return (
    <Command label="Find a target" shouldFilter={false} loop>
      <Command.Input
        value={search}
        onValueChange={setSearch}
        placeholder="Find by name"
        className={MENU_SEARCH}
      />
      <Command.List label="Targets">
        {groups.map(({ label, members }) => (
          <Command.Group key={label} heading={label} className={MENU_GROUP}>
            {members.slice(0, MAX_IN_GROUP).map((target) => (
              <Option
                key={target.key}
                target={target}
                isCurrent={target.key === current}
                onSelect={() => open(target.key)}
              />
            ))}
          </Command.Group>
        ))}
      </Command.List>
      <p role="status" className="px-2 py-1.5 text-xs text-muted empty:hidden">
        {!targets
          ? (error?.message ?? "Loading…")
          : found.length === 0
            ? "Nothing matches."
            : hidden > 0 && `${hidden} more. Type to narrow them.`}
      </p>
    </Command>
  );
}

interface OptionProps {
  target: TargetSummary;
  isCurrent: boolean;
  onSelect: () => void;
}

function Option({ target: { key, detail, attention, outage }, isCurrent, onSelect }: OptionProps) {
  const name = fileName(detail) || detail;
  return (
    <Command.Item value={key} onSelect={onSelect} className={`${MENU_ITEM} aria-selected:bg-inset`}>
      <span className="w-3.5 shrink-0">
        {isCurrent && <Check role="img" aria-label="Current" size={14} className="text-accent" />}
      </span>
      <span className="min-w-0 flex-1">
        <span className="block truncate font-medium">{name}</span>{" "}
        {name !== detail && (
          <span className="block truncate text-xs text-muted">
            <Text>{detail}</Text>
          </span>
        )}
      </span>{" "}
      {attention === 0 && <span className="shrink-0 text-xs text-muted">No problems</span>}
      {attention !== null && attention > 0 && (
        <span className="flex shrink-0 items-center gap-1 text-xs text-warning">
          <ToneIcon tone="warning" className="size-3" />
          {outage ?? count(attention, "problem")}
        </span>
      )}
    </Command.Item>
  );
}
