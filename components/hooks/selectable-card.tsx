import { memo, useRef, type MouseEvent } from "react";
import type { Hook } from "@/lib/hook";
import { HookCard } from "./hook-card";
import type { Selection } from "./use-selection";

interface SelectableCardProps {
  hook: Hook;
  agent: string | undefined;
  selected: boolean;
  /** Absent where the card cannot be selected. */
  toggle: Selection["toggle"] | undefined;
}

export const SelectableCard = memo(function SelectableCard({
  hook,
  agent,
  selected,
  toggle,
}: SelectableCardProps) {
  const withShift = useRef(false);

  /** The card's link covers it. While selecting, a pointer's click there selects; Enter still opens the hook. */
  function onClick(event: MouseEvent) {
    withShift.current = event.shiftKey;
    const onCard = event.detail > 0 && event.target instanceof Element && event.target.closest("h2");
    if (!toggle || !onCard) return;
    event.preventDefault();
    toggle(hook.id, event.shiftKey);
  }

  return (
    <div onClickCapture={onClick} className="contents">
      <HookCard
        hook={hook}
        agent={agent}
        selection={toggle && { selected, onSelect: () => toggle(hook.id, withShift.current) }}
      />
    </div>
  );
});
