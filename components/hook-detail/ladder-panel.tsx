import clsx from "clsx";
import { Minus } from "lucide-react";
import { VerdictLabel } from "@/components/hooks/hook-parts";
import { STEP_STATES } from "@/components/hooks/ladder-bar";
import { Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import { STEP_LABELS, type Hook, type HookFiles, type Step } from "@/lib/hook";
import { PlaceLink } from "./place-link";

interface LadderPanelProps {
  hook: Hook;
  files: HookFiles | undefined;
  className?: string;
}

export function LadderPanel({ hook, files, className }: LadderPanelProps) {
  return (
    <section aria-label="Is it running?" className={clsx("card p-4", className)}>
      <div className="flex items-center justify-between gap-2">
        <h2 className="font-semibold">Is it running?</h2>
        <VerdictLabel verdict={hook.verdict} />
      </div>
      <p className="mt-1 text-xs text-muted">
        <Text>{hook.reason}</Text>
      </p>
      <ol className="mt-3 space-y-3.5 border-t pt-3.5">
        {hook.ladder.map((step) => (
          <li key={step.id} className="flex gap-2.5">
            <StepIcon step={step} />
            <div className="min-w-0 flex-1 space-y-0.5 text-xs text-muted">
              <div className="flex items-baseline justify-between gap-2">
                <h3 className={clsx("text-sm font-semibold", step.state !== "open" && "text-ink")}>
                  {STEP_LABELS[step.id]}
                </h3>
                {step.state !== "open" && (
                  <span
                    className={clsx(
                      step.basis !== "observed" &&
                        "rounded-full border border-dashed border-accent px-1.5 text-accent",
                    )}
                  >
                    {step.basis}
                  </span>
                )}
              </div>
              <p>
                <Text>{step.evidence}</Text>
              </p>
              {step.place && <PlaceLink place={step.place} files={files} />}
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}

function StepIcon({ step: { state, basis } }: { step: Step }) {
  const { label, tone } = STEP_STATES[state];
  return (
    <span role="img" aria-label={label} className="flex h-5 items-center">
      {state === "open" ? (
        <Minus size={14} className="text-edge" />
      ) : (
        <ToneIcon tone={state === "passed" && basis !== "observed" ? "expected" : tone} />
      )}
    </span>
  );
}
