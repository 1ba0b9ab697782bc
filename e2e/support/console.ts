import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { BUILT } from "./cli";
import { createHome, freePort } from "./home";

interface ConsoleOptions {
  args?: string[];
  /** Added to a bare environment that has a fresh HOME and HOOKSCOPE_HOME. */
  env?: Record<string, string | undefined>;
  /** A free one, unless a test restarts the console under an open page. */
  port?: number;
  command?: string[];
}

export interface RunningConsole {
  url: string;
  signInUrl: string;
  pid: number | undefined;
  /** Its HOOKSCOPE_HOME, for a command that is to share its history. */
  dataDir: string;
  /** All that it has printed so far. */
  output(): string;
  /** Answers with its exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Starts the built console. Pass `--demo` or `--offline`, unless the test has a gateway of its own. */
export async function startConsole({
  args = [],
  env = {},
  port,
  command = BUILT,
}: ConsoleOptions = {}): Promise<RunningConsole> {
  const dataDir = env.HOOKSCOPE_HOME ?? createHome();
  const child = spawn(
    command[0],
    [...command.slice(1), "--no-open", "--port", String(port ?? (await freePort())), ...args],
    {
      env: { PATH: path.dirname(process.execPath), HOME: createHome(), HOOKSCOPE_HOME: dataDir, ...env },
      stdio: ["ignore", "pipe", "pipe"],
    },
  );
  const closed = once(child, "close");

  let output = "";
  const signInUrl = await new Promise<string>((resolve, reject) => {
    child.stderr.on("data", (chunk) => (output += chunk));
    child.stdout.on("data", (chunk) => {
      output += chunk;
      const link = /http:\/\/\S+\?token=\S+(?=\s)/.exec(output);
      if (link) resolve(link[0]);
    });
    closed.then(
      () => reject(new Error(`The console ended before it printed a sign-in link:\n${output}`)),
      reject,
    );
  });

  return {
    url: new URL(signInUrl).origin,
    signInUrl,
    pid: child.pid,
    dataDir,
    output: () => output,
    async stop(signal) {
      child.kill(signal);
      await closed;
      return child.exitCode;
    },
  };
}
