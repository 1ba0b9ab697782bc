import { Command } from "cmdk";
import { RotateCcw } from "lucide-react";
import { Popover } from "radix-ui";
import { useRef, useState } from "react";
import { useReport } from "@/components/api/client";
import { replayUrl } from "@/components/test-run/search-params";
import { useKeyDown } from "@/components/ui/browser";
import { Button } from "@/components/ui/button";
import { useRouter } from "@/components/ui/link";
import { familyOf, foldForSearch } from "@/lib/event-filter";
import type { Hook } from "@/lib/hook";
import type { TimelineEvent } from "@/lib/timeline";
import { MENU_GROUP, MENU_ITEM, MENU_PANEL, MENU_SEARCH } from "@/components/ui/menu";
import { OutcomeBadge } from "./outcome-badge";

const MAX_IN_GROUP = 50;

/** Opens the event as a test run's input, for the hook that is chosen. `r` opens the choice. */
export function ReplayMenu({ event }: { event: TimelineEvent }) {
  const [isOpen, setOpen] = useState(false);
  const trigger = useRef<HTMLButtonElement>(null);

  useKeyDown((key) => {
    if (key.key !== "r" || key.isComposing || key.ctrlKey || key.metaKey || key.altKey) return;
    if (!(key.target instanceof Element) || key.target.matches("input, textarea, select")) return;
    // On a narrow screen the event is itself in a dialog. In any other, the key is not meant for it.
    if (key.target.closest("[role$=dialog]")?.contains(trigger.current) === false) return;
    key.preventDefault();
    setOpen(true);
  });

  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button
          ref={trigger}
          aria-keyshortcuts="r"
          title="Replay in a test run (R)"
          className="mx-1 h-7! px-2! text-xs"
        >
          <RotateCcw size={12} />
          Replay
        </Button>
      </Popover.Trigger>
      {/* With no portal, since a sheet around it lets nothing outside itself scroll. */}
      <Popover.Content
        aria-label="Replay with a hook"
        align="end"
        sideOffset={6}
        collisionPadding={16}
        className={`${MENU_PANEL} w-72`}
      >
        <HookChoice event={event} />
      </Popover.Content>
    </Popover.Root>
  );
}

function HookChoice({ event }: { event: TimelineEvent }) {
  const router = useRouter();
  const { data: report, error } = useReport();
  const [search, setSearch] = useState("");

  const runOf = ({ id }: Hook) => event.runs.find(({ hook }) => hook === id);
  const hasFailed = (hook: Hook) => Number(Boolean(runOf(hook)?.error));
  const listens = ({ events }: Hook) =>
    events.some(({ name }) => [event.event, familyOf(event.event)].includes(name));
  const groupOf = (hook: Hook) =>
    runOf(hook) ? "In this event" : listens(hook) ? "Listening" : "Other hooks";
  const hooks = (report?.hooks ?? [])
    .filter(({ name }) => foldForSearch(name).includes(foldForSearch(search.trim())))
    .sort((a, b) => hasFailed(b) - hasFailed(a));

  return (
    <Command label="Hook to test" shouldFilter={false} loop>
      <Command.Input
        value={search}
        onValueChange={setSearch}
        placeholder="Test which hook with it?"
        className={MENU_SEARCH}
      />
      <Command.List label="Hooks">
        {["In this event", "Listening", "Other hooks"].map((heading) => {
          const members = hooks.filter((hook) => groupOf(hook) === heading);
          const cut =
            members.length > MAX_IN_GROUP ? `: ${MAX_IN_GROUP} of ${members.length}, type for others` : "";
          return (
            members.length > 0 && (
              <Command.Group key={heading} heading={heading + cut} className={MENU_GROUP}>
                {members.slice(0, MAX_IN_GROUP).map((hook) => {
                  const run = runOf(hook);
                  return (
                    <Command.Item
                      key={hook.id}
                      value={hook.id}
                      onSelect={() => router.push(replayUrl(hook.id, event.id))}
                      className={`${MENU_ITEM} aria-selected:bg-inset`}
                    >
                      <span className="min-w-0 flex-1 truncate">{hook.name}</span>{" "}
                      {run && <OutcomeBadge outcome={run.outcome} event={event.event} />}
                    </Command.Item>
                  );
                })}
              </Command.Group>
            )
          );
        })}
      </Command.List>
      {hooks.length === 0 && (
        <p className="px-2 py-1.5 text-xs text-muted">
          {error?.message ?? (report ? "No hook matches." : "Loading hooks…")}
        </p>
      )}
    </Command>
  );
}
