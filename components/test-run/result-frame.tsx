import clsx from "clsx";
import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/timeline/outcome-badge";
import { Text } from "@/components/ui/text";
import type { RunState } from "./use-run";

interface ResultFrameProps<Finished> {
  run: RunState<Finished>;
  /** What a run will show, for before the first. */
  promise: string;
  verdict: (finished: Finished) => ReactNode;
  children: (finished: Finished) => ReactNode;
  className?: string;
}

export function ResultFrame<Finished extends object>({
  run,
  promise,
  verdict,
  children,
  className,
}: ResultFrameProps<Finished>) {
  const { last, error, isRunning } = run;
  const finished = last === "cancelled" ? undefined : last;
  return (
    <section aria-label="Result" className={clsx("card", className)}>
      <div className="flex min-h-11.25 items-center gap-2 border-b px-3">
        <h2 className="mr-auto font-semibold">Result</h2>
        <p role="status" className="flex items-center gap-1.5 text-xs text-muted">
          {isRunning ? (
            <OutcomeBadge outcome="running">running</OutcomeBadge>
          ) : finished ? (
            verdict(finished)
          ) : (
            last && "cancelled"
          )}
        </p>
      </div>
      <div inert={isRunning} className={clsx("space-y-4 p-3", isRunning && "opacity-60")}>
        {error ? (
          <p role="alert" className="text-bad">
            It did not run. <Text>{error.message}</Text>
          </p>
        ) : finished ? (
          children(finished)
        ) : (
          <p className="text-xs text-muted">
            {last === "cancelled" ? "The run was stopped. What it had done by then stays done." : promise}
          </p>
        )}
      </div>
    </section>
  );
}
