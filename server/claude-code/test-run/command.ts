import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { textField } from "@/lib/claude-code/handlers";
import { Failure } from "@/server/errors";
import { OutputLog } from "@/server/workbench/output-log";
import { SupervisedProcess, type Ending, type Program } from "@/server/workbench/supervised";
import type { Entry, Install } from "../model";
import type { Answer } from "./hook-output";

export interface Job {
  install: Install;
  entry: Entry;
  event: string;
  input: Readonly<Record<string, unknown>>;
  limitMs: number;
  scratchDir: string;
  signal?: AbortSignal;
}

/** What happened, unmasked. */
export interface Execution {
  answer: Answer;
  httpStatus?: number;
  output: OutputLog;
  durationMs: number;
  notes: string[];
  /** It was cancelled, or printed too much. */
  wasCutOff?: boolean;
  /** Values that only this run knows to be secret. */
  secrets?: string[];
}

export const FAILURES = {
  timeout: { outcome: "timeout", message: "It did not finish in time." },
  flood: { outcome: "error", message: "It printed more than 1 MiB, and was stopped." },
  cancelled: { outcome: "error", message: "The run was cancelled." },
} as const satisfies Record<NonNullable<Ending["stopped"]>, Answer["failure"]>;

const HAS_ENV_FILE = ["SessionStart", "Setup", "CwdChanged", "FileChanged"];

/** Claude Code also writes these in where a command or an argument has them as `${NAME}`. */
function placeholders({ install, entry: { plugin, owner, file } }: Job): Record<string, string> {
  const root = plugin?.root ?? (owner?.kind === "skill" ? path.dirname(file) : undefined);
  return {
    CLAUDE_PROJECT_DIR: install.project,
    ...(root && { CLAUDE_PLUGIN_ROOT: root }),
    ...(plugin && { CLAUDE_PLUGIN_DATA: plugin.dataDir }),
  };
}

function launchOf(job: Job): Pick<Program, "command" | "args"> {
  const { command, handler } = job.entry;
  const values = new Map(Object.entries(placeholders(job)));
  const fill = (text: string) =>
    text.replace(/\$\{(\w+)\}/g, (whole, name: string) => values.get(name) ?? whole);
  if (Array.isArray(handler.args))
    return { command: fill(textField(handler, "command") ?? ""), args: handler.args.map(String).map(fill) };
  if (handler.shell === "powershell")
    return { command: "pwsh", args: ["-NoProfile", "-NonInteractive", "-Command", fill(command)] };
  return { command: process.platform === "win32" ? "bash" : "/bin/sh", args: ["-c", command] };
}

async function environmentOf(job: Job): Promise<Program["env"]> {
  const { install, entry, event, input, scratchDir } = job;
  const envFile = HAS_ENV_FILE.includes(event) ? path.join(scratchDir, "env.sh") : undefined;
  if (envFile) await writeFile(envFile, "");
  if (entry.plugin) await mkdir(entry.plugin.dataDir, { recursive: true }).catch(() => undefined);
  return {
    ...install.host.env,
    ...install.env,
    ...placeholders(job),
    CLAUDECODE: "1",
    CLAUDE_CODE_SESSION_ID: typeof input.session_id === "string" ? input.session_id : undefined,
    CLAUDE_ENV_FILE: envFile,
  };
}

export async function runCommand(job: Job): Promise<Execution> {
  const env = await environmentOf(job);
  const input = `${JSON.stringify(job.input)}\n`;
  const child = new SupervisedProcess({ ...launchOf(job), cwd: job.install.project, env, input }, job);
  try {
    const { stopped, code: exitCode, signal, leftProcesses } = await child.ended;
    const { output, durationMs } = child;
    const killed = signal ? { outcome: "error" as const, message: `It was ended by ${signal}.` } : undefined;
    const failure = stopped ? FAILURES[stopped] : killed;
    return {
      answer: { exitCode, stdout: output.text("stdout"), stderr: output.text("stderr"), failure },
      output,
      durationMs,
      wasCutOff: stopped === "flood" || stopped === "cancelled",
      notes: leftProcesses && !stopped ? ["It left processes running, which the test run has ended."] : [],
    };
  } catch (error) {
    // To Claude Code, a program that cannot be started is a hook that failed.
    if (!(error instanceof Failure)) throw error;
    const failure = { outcome: "error" as const, message: error.message };
    return {
      answer: { exitCode: null, stdout: "", stderr: "", failure },
      output: new OutputLog(),
      durationMs: 0,
      notes: [],
    };
  }
}
