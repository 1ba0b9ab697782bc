import clsx from "clsx";
import { TONE_TEXT } from "@/components/ui/tone";
import { STEP_LABELS, type Basis, type Step, type Tone } from "@/lib/hook";

export const STEP_STATES: Record<Step["state"], { label: string; tone: Tone }> = {
  passed: { label: "passed", tone: "good" },
  warning: { label: "warning", tone: "warning" },
  failed: { label: "failed", tone: "bad" },
  off: { label: "off", tone: "off" },
  open: { label: "no answer", tone: "off" },
};

const SEGMENT = "h-2 w-4.5 rounded-full";
const NO_ANSWER = "bg-line";

/** Only what was observed is solid. */
const FILLS: Record<Basis, string> = {
  observed: "bg-current",
  inferred: "hatched border border-current",
  predicted: "border-[1.5px] border-current",
  unknown: "border border-dashed border-current",
};

function describe({ id, state, basis }: Step): string {
  return `${STEP_LABELS[id]}: ${STEP_STATES[state].label}${state === "open" ? "" : ` (${basis})`}`;
}

export function LadderBar({ ladder }: { ladder: Step[] }) {
  return (
    <span role="img" aria-label={ladder.map(describe).join(". ")} className="relative flex shrink-0 gap-0.75">
      {ladder.map((step) => (
        <span
          key={step.id}
          title={`${describe(step)}\n${step.evidence.replaceAll("`", "")}`}
          className={clsx(
            SEGMENT,
            step.state === "open" ? NO_ANSWER : [FILLS[step.basis], TONE_TEXT[STEP_STATES[step.state].tone]],
          )}
        />
      ))}
    </span>
  );
}

const LEGEND = {
  Observed: FILLS.observed,
  Inferred: FILLS.inferred,
  Predicted: FILLS.predicted,
  "No answer": NO_ANSWER,
};

export function LadderLegend() {
  return (
    <div className="flex flex-wrap gap-x-6 gap-y-1 text-xs text-muted">
      <p className="max-lg:hidden">{Object.values(STEP_LABELS).join(" › ")}</p>
      <ul aria-label="How a step is known" className="flex flex-wrap gap-x-3">
        {Object.entries(LEGEND).map(([label, fill]) => (
          <li key={label} className="flex items-center gap-1.5">
            <span className={clsx(SEGMENT, fill, "text-good")} />
            {label}
          </li>
        ))}
      </ul>
    </div>
  );
}
