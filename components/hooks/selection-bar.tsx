import { X } from "lucide-react";
import { useReview } from "@/components/review/use-review";
import { Button, IconButton } from "@/components/ui/button";
import type { Selection } from "./use-selection";

/** Ahead of the cards for the keyboard, and at the foot of the screen for the eye. */
export function SelectionBar({ selection, agent }: { selection: Selection; agent: string | undefined }) {
  const { selected, outOfSight, selectShown, clear, end } = selection;
  const review = useReview();
  const turn = (on: boolean) => review({ kind: "switch", ids: [...selected], on, agent }, { onSaved: end });
  const none = selected.size === 0;

  return (
    <section
      aria-label="Selection"
      className="card sticky bottom-4 z-20 order-last mt-auto flex flex-wrap items-center gap-x-4 gap-y-2 border-accent py-2 pr-2 pl-4 shadow-lg"
    >
      <p role="status" className="font-semibold tabular-nums">
        {selected.size} selected
        {outOfSight > 0 && <span className="font-normal text-muted">, {outOfSight} of them not shown</span>}
      </p>
      <button type="button" onClick={selectShown} className="link py-1">
        Select all shown
      </button>
      <button type="button" onClick={clear} className="link py-1">
        Select none
      </button>
      <p className="text-xs text-muted max-xl:hidden">Shift-click selects a range.</p>
      <div className="ml-auto flex gap-2">
        <Button disabled={none} onClick={() => turn(true)}>
          Turn on
        </Button>
        <Button disabled={none} onClick={() => turn(false)}>
          Turn off
        </Button>
        <IconButton icon={X} label="Stop selecting" onClick={end} />
      </div>
    </section>
  );
}
