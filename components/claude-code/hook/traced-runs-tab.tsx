import { ReviewButton } from "@/components/review/review-button";
import { RunsTab } from "@/components/runs/runs-tab";
import type { Hook } from "@/lib/hook";

export function TracedRunsTab({ hook }: { hook: Hook }) {
  const { id, traced } = hook;
  return (
    <div className="space-y-3">
      {traced !== undefined && (
        <section aria-label="Tracing" className="card flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
          <p className="min-w-0 flex-1 basis-72 text-[13px] leading-5 text-muted">
            <strong className="font-semibold text-ink">{traced ? "Traced." : "Not traced."}</strong>{" "}
            {traced
              ? "A wrapper notes each run’s duration, exit code and output, and passes all of it through unchanged. Without Hookscope, the command still runs."
              : "Claude Code keeps no record of a hook that succeeds in silence, so such a run is only expected. Tracing wraps the command to observe every run."}
          </p>
          <ReviewButton intent={{ kind: "trace", id, on: !traced }}>
            {traced ? "Stop tracing" : "Trace this hook"}
          </ReviewButton>
        </section>
      )}
      <RunsTab hook={hook} />
    </div>
  );
}
