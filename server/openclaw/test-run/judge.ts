import { formatDuration } from "@/lib/event-text";
import type { TestResult } from "@/lib/test-run";
import { codeList } from "@/server/wording";
import type { Job, Verdict } from "./child/protocol";
import type { Execution } from "./execute";

export type Judgement = Pick<TestResult, "outcome" | "error" | "stack"> & { note?: string };

const failed = (error: string): Judgement => ({ outcome: "error", error });
const overdue = (error: string): Judgement => ({ outcome: "timeout", error });

function ofVerdict(verdict: Verdict, { reports, ending }: Execution, job: Job): Judgement {
  const limit = formatDuration(job.limitMs);
  switch (verdict.is) {
    case "returned":
      if (ending.leftProcesses)
        return failed("The handler returned, but left processes running. They were stopped.");
      return {
        outcome: "ok",
        error: null,
        note: verdict.leftWork
          ? "A timer, a connection or other work was still open after the handler returned, and was stopped. In the gateway it would go on."
          : undefined,
      };
    case "threw":
      return { ...failed(verdict.error), stack: verdict.stack };
    case "uncaught":
      return {
        ...failed(verdict.error),
        stack: verdict.stack,
        note: "This was thrown in work that the handler did not await. Nothing catches it, so it can end the gateway's process.",
      };
    case "exited":
      return {
        ...failed(`The handler called process.exit(${verdict.code}), which would end the gateway.`),
        stack: verdict.stack,
      };
    case "no-function": {
      const found = verdict.exports.length > 0 ? codeList(verdict.exports.slice(0, 10)) : "nothing";
      return failed(`The export \`${job.exportName}\` is not a function. The file exports ${found}.`);
    }
    case "left-processes":
      return overdue(
        `The handler returned, but a process that it started still ran after ${limit}. It was stopped.`,
      );
    case "overdue":
      return overdue(
        reports.called
          ? `The handler was still waiting for something after ${limit}.`
          : `The file was still being imported after ${limit}.`,
      );
  }
}

/** How a run ended, in words. Nothing is masked yet. */
export function judge(execution: Execution, job: Job): Judgement {
  const { reports, ending } = execution;
  if (ending.stopped === "flood") return failed("The handler printed more than 1 MiB, and was stopped.");
  if (reports.ended) return ofVerdict(reports.ended.verdict, execution, job);
  if (ending.stopped === "cancelled") return failed("The test run was cancelled.");

  const cause = ending.signal ? `by ${ending.signal}` : `with code ${ending.code}`;
  if (!reports.started) return failed(`Node ended ${cause} before it reached the handler. See its output.`);
  if (ending.stopped === "timeout")
    return overdue(
      `The code was still busy after ${formatDuration(job.limitMs)}, without yielding. It would freeze the gateway.`,
    );
  const hint = ending.signal === "SIGABRT" ? " It may have run out of memory: a test run has 1 GiB." : "";
  return failed(`The handler's process ended ${cause}.${hint}`);
}
