import path from "node:path";
import type { Variables } from "@/server/host";
import { parseJson } from "@/server/json";
import { PACKAGE_DIR } from "@/server/package";
import type { OutputLog } from "@/server/workbench/output-log";
import { SupervisedProcess, type Ending } from "@/server/workbench/supervised";
import type { Job, Report } from "./child/protocol";
import type { HandlerRuntime } from "./runtime";

export const CHILD_DIR = path.join(PACKAGE_DIR, "dist", "test-child");

/** Node's own start does not count against the handler. */
const START_LIMIT_MS = 15_000;
/** The child keeps the time limit itself, unless the handler never lets it run. */
const UNRESPONSIVE_MS = 500;
const MEMORY_LIMIT_MB = 1024;

/** The latest report of each type. */
type Milestones = { [Type in Report["type"]]?: Extract<Report, { type: Type }> };

/** What happened, unmasked. */
export interface Execution {
  reports: Milestones;
  ending: Ending;
  output: OutputLog;
  /** The handler's own time, up to the end if it never returned. Null if it was never called. */
  durationMs: number | null;
}

interface Surroundings {
  runtime: HandlerRuntime;
  env: Variables;
  scratchDir: string;
  signal?: AbortSignal;
}

/** Undefined if the process was stopped in the middle of the line. */
const parseReport = (line: string) => (parseJson(line) ?? undefined) as Report | undefined;

export async function execute(
  job: Job,
  { runtime, env, scratchDir, signal }: Surroundings,
): Promise<Execution> {
  const reports: Milestones = {};
  let calledAt: number | undefined;

  function onReport(line: string): void {
    const report = parseReport(line);
    if (report?.type === "output") child.print(report);
    if (report?.type === "detached") child.adopt(report.pid);
    if (report?.type === "started") child.limit(job.limitMs + UNRESPONSIVE_MS);
    if (report?.type === "called") calledAt = performance.now();
    if (report) Object.assign(reports, { [report.type]: report });
  }

  const child = new SupervisedProcess(
    {
      command: runtime.path,
      args: [
        `--max-old-space-size=${MEMORY_LIMIT_MB}`,
        // Node's remarks on how it read the file would pass for the handler's own output.
        "--no-warnings",
        path.join(CHILD_DIR, "main.js"),
      ],
      cwd: runtime.cwd,
      env,
      input: JSON.stringify(job),
    },
    { limitMs: START_LIMIT_MS, scratchDir, signal, onReport },
  );
  const ending = await child.ended;
  const untilEnd = calledAt === undefined ? null : Math.min(performance.now() - calledAt, job.limitMs);
  return { reports, ending, output: child.output, durationMs: reports.settled?.durationMs ?? untilEnd };
}
