import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";
import { checkout } from "./programs";

interface CliOptions {
  env: Record<string, string>;
  cwd?: string;
  input?: string;
}

/** Runs the built command line. Pass `--offline`, unless the test has a gateway of its own. */
export async function runCli(args: string[], { env, cwd = env.HOME, input = "" }: CliOptions) {
  const child = spawn(process.execPath, [path.join(checkout, "bin/hookscope.js"), ...args], { env, cwd });
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code: child.exitCode, stdout, stderr };
}
