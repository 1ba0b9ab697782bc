import clsx from "clsx";
import type { ComponentType } from "react";
import { useProgram } from "@/components/programs/program-ui";
import { useFirstFew } from "@/components/ui/first-few";
import { TONE_TEXT } from "@/components/ui/tone";
import { formatDuration, OUTCOMES } from "@/lib/event-text";
import type { Run } from "@/lib/timeline";
import { isRunning, layOutRuns } from "@/lib/waterfall";
import { HookName } from "./detail-parts";
import { OutcomeBadge, OutcomeIcon } from "./outcome-badge";
import { useNow } from "./use-now";

interface WaterfallProps {
  runs: Run[];
  /** Their event's. */
  time: string;
  event: string;
  Name?: ComponentType<Pick<Run, "hook" | "plugin">>;
}

/** Handlers in the order they ran, on one scale. */
export function Waterfall({ runs, time, event, Name = HookName }: WaterfallProps) {
  const now = useNow(isRunning(runs) ? 200 : null);
  const { bars, totalMs } = layOutRuns(runs, now - Date.parse(time));
  const outcomes = useProgram().timeline.outcomes(event);
  const [shown, more] = useFirstFew([...runs.entries()], {
    limit: 12,
    always: ([, { outcome }]) => outcome !== "ok" && outcome !== "expected",
  });
  const percent = (ms: number) => `${totalMs ? (100 * ms) / totalMs : 0}%`;
  return (
    <ol aria-label="Runs" className="grid grid-cols-[fit-content(48%)_minmax(0,1fr)_auto] gap-x-3 gap-y-1">
      {shown.map(([index, run]) => {
        const bar = bars[index];
        const { tone } = OUTCOMES[run.outcome];
        const label = outcomes[run.outcome];
        return (
          <li key={index} className="col-span-full grid grid-cols-subgrid items-center">
            <Name hook={run.hook} plugin={run.plugin} />
            {bar ? (
              <>
                <span title={`Started after ${formatDuration(bar.startMs)}`} className="flex h-2.5 pr-1">
                  <span className="shrink-0" style={{ width: percent(bar.startMs) }} />
                  <span
                    className={clsx(
                      "min-w-1 shrink-0 rounded-[3px]",
                      TONE_TEXT[tone],
                      run.outcome === "running" ? "hatched" : "bg-current",
                    )}
                    style={{ width: percent(bar.durationMs) }}
                  />
                </span>
                <span
                  title={label}
                  className="flex min-w-18 items-center justify-end gap-1.5 font-mono text-xs whitespace-nowrap text-muted"
                >
                  {formatDuration(bar.durationMs)} <OutcomeIcon outcome={run.outcome} />
                  <span className="sr-only">{label}</span>
                </span>
              </>
            ) : (
              <span className="col-span-2 flex items-center justify-end gap-2">
                {run.durationMs !== null && (
                  <span className="font-mono text-xs text-muted">{formatDuration(run.durationMs)}</span>
                )}
                <OutcomeBadge outcome={run.outcome} event={event} />
              </span>
            )}
          </li>
        );
      })}
      {more && <li className="col-span-full pl-6.5">{more}</li>}
    </ol>
  );
}
