import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type { OutputChunk } from "@/lib/test-run";
import { Failure, messageOf } from "@/server/errors";
import { OutputLog } from "./output-log";
import { HAS_GROUPS, ProcessGroups } from "./process-groups";

export const MAX_OUTPUT_LENGTH = 1024 * 1024;
const MAX_REPORT_BYTES = 32 * 1024 * 1024;
/** A process that slipped out of its group may hold the pipes open for ever. */
const LAST_OUTPUT_MS = 500;

export interface Program {
  command: string;
  args: string[];
  cwd: string;
  env: Readonly<Record<string, string | undefined>>;
  /** All of its standard input. Unlike arguments, no other user can read it. */
  input: string;
}

interface Supervision {
  limitMs: number;
  /** Removed if Hookscope dies during the run. */
  scratchDir: string;
  signal?: AbortSignal;
  /** For each line that the program writes to descriptor 3. */
  onReport?: (line: string) => void;
}

export interface Ending {
  /** Why it was stopped. Null if it ended by itself. */
  stopped: "timeout" | "flood" | "cancelled" | null;
  code: number | null;
  signal: NodeJS.Signals | null;
  /** It ended while processes that it had started still ran. */
  leftProcesses: boolean;
}

/** A process that cannot outlast its limit or its console, and takes its descendants with it. It has all the user's rights. */
export class SupervisedProcess {
  readonly output = new OutputLog();
  readonly ended: Promise<Ending>;
  /** From its start to its exit, once it has ended. */
  durationMs = 0;
  private readonly groups: ProcessGroups;
  private stopped: Ending["stopped"] = null;
  private timer: NodeJS.Timeout | undefined;
  private hasExited = false;

  constructor(program: Program, supervision: Supervision) {
    this.groups = new ProcessGroups(supervision.scratchDir);
    this.ended = this.run(program, supervision).finally(() => this.groups.release());
  }

  /** Starts the clock again. */
  limit(ms: number): void {
    clearTimeout(this.timer);
    if (!this.hasExited) this.timer = setTimeout(() => this.stop("timeout"), ms);
  }

  /** For a descendant that began a process group of its own. */
  adopt(pid: number): void {
    this.groups.add(pid);
  }

  print(chunk: OutputChunk): void {
    if (this.stopped === "flood") return;
    this.output.add(chunk);
    if (this.output.length > MAX_OUTPUT_LENGTH) this.stop("flood");
  }

  private stop(why: NonNullable<Ending["stopped"]>): void {
    this.stopped ??= why;
    this.groups.end();
  }

  private async run(program: Program, { limitMs, signal, onReport }: Supervision): Promise<Ending> {
    const startedAt = performance.now();
    const child = await start(program);
    const closed = new Promise((resolve) => child.on("close", resolve));
    if (child.pid) this.groups.add(child.pid);
    this.listen(child, onReport);
    this.limit(limitMs);
    const cancel = () => this.stop("cancelled");
    signal?.addEventListener("abort", cancel);
    if (signal?.aborted) cancel();
    else child.stdin.on("error", () => undefined).end(program.input);

    await once(child, "exit");
    this.durationMs = performance.now() - startedAt;
    this.hasExited = true;
    clearTimeout(this.timer);
    signal?.removeEventListener("abort", cancel);
    const leftProcesses = this.groups.end();

    const hangUp = setTimeout(() => child.stdio.forEach((pipe) => pipe?.destroy()), LAST_OUTPUT_MS);
    await closed;
    clearTimeout(hangUp);
    // Its last reports may have named more groups.
    const leftMore = this.groups.end();
    const { exitCode: code, signalCode } = child;
    return { stopped: this.stopped, code, signal: signalCode, leftProcesses: leftProcesses || leftMore };
  }

  private listen(child: ChildProcessWithoutNullStreams, onReport: Supervision["onReport"]): void {
    for (const stream of ["stdout", "stderr"] as const)
      child[stream].setEncoding("utf8").on("data", (text: string) => this.print({ stream, text }));

    const reports = child.stdio[3] as Readable;
    let bytes = 0;
    reports.on("data", ({ length }: Buffer) => {
      bytes += length;
      if (bytes > MAX_REPORT_BYTES) this.stop("flood");
    });
    createInterface(reports)
      .on("line", (line) => onReport?.(line))
      .on("error", () => undefined);
  }
}

async function start({ command, args, cwd, env }: Program): Promise<ChildProcessWithoutNullStreams> {
  try {
    const child = spawn(command, args, {
      cwd,
      env: env as NodeJS.ProcessEnv,
      detached: HAS_GROUPS,
      stdio: ["pipe", "pipe", "pipe", "pipe"],
      windowsHide: true,
    });
    await once(child, "spawn");
    return child;
  } catch (cause) {
    throw new Failure("io", `\`${command}\` could not be started in \`${cwd}\`: ${messageOf(cause)}.`, {
      cause,
    });
  }
}
