import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import { useProgram } from "@/components/programs/program-ui";
import { TONE_TEXT, ToneIcon } from "@/components/ui/tone";
import { OUTCOMES } from "@/lib/event-text";
import type { Outcome, Run } from "@/lib/timeline";

export function OutcomeIcon({ outcome }: { outcome: Outcome }) {
  return outcome === "running" ? (
    <LoaderCircle size={12} strokeWidth={2.75} className="text-accent motion-safe:animate-spin" />
  ) : (
    <ToneIcon tone={OUTCOMES[outcome].tone} className="size-3" />
  );
}

interface OutcomeBadgeProps {
  outcome: Outcome;
  event?: string;
  children?: string;
}

/** "✕ threw". `children` take the place of the outcome's own word. */
export function OutcomeBadge({ outcome, event, children }: OutcomeBadgeProps) {
  const { tone } = OUTCOMES[outcome];
  const label = useProgram().timeline.outcomes(event)[outcome];
  return (
    <span
      className={clsx("inline-flex min-w-0 items-center gap-1 text-xs", outcome !== "ok" && TONE_TEXT[tone])}
    >
      <OutcomeIcon outcome={outcome} />
      <span className="truncate">{children ?? label}</span>
    </span>
  );
}

export const leftMalformed = ({ files }: Run) => Boolean(files?.malformed.length);

/** Stands in for "ran" where a handler returned, but left a bad record among its `files`. */
export function MalformedBadge() {
  return (
    <span className="inline-flex items-center gap-1 text-xs whitespace-nowrap text-warning">
      <ToneIcon tone="warning" className="size-3" />
      malformed file
    </span>
  );
}
