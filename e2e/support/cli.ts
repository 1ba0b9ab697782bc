import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";
import { checkout } from "./programs";

/** The checkout's own build, on the Node that runs the tests. */
export const BUILT = [process.execPath, path.join(checkout, "bin/hookscope.js")];

interface CliOptions {
  env: Record<string, string>;
  cwd?: string;
  input?: string;
  command?: string[];
}

/** Runs the built command line. Pass `--offline`, unless the test has a gateway of its own. */
export async function runCli(
  args: string[],
  { env, cwd = env.HOME, input = "", command = BUILT }: CliOptions,
) {
  const child = spawn(command[0], [...command.slice(1), ...args], { env, cwd });
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code: child.exitCode, stdout, stderr };
}
