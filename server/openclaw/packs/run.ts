import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import type { Host } from "@/server/host";

export interface Progress {
  signal: AbortSignal;
  onLine: (line: string) => void;
}

/** OpenClaw rolls a half-made install back if it is given the time. */
const GRACE_MS = 5000;

/** Runs a program with no shell and no input, and answers whether it succeeded. An abort ends its children too. */
export async function run(
  [program = "", ...args]: string[],
  { env, cwd }: Host,
  { signal, onLine }: Progress,
) {
  signal.throwIfAborted();
  const inherited = Object.entries(env).filter(([name]) => !name.startsWith("HOOKSCOPE_"));
  const child = spawn(program, args, {
    cwd,
    env: { ...Object.fromEntries(inherited), NO_COLOR: "1" } as unknown as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "pipe"],
    detached: true,
  });
  for (const input of [child.stdout, child.stderr])
    createInterface({ input }).on("line", (line) => onLine(stripVTControlCharacters(line)));

  function signalGroup(name: NodeJS.Signals) {
    try {
      if (child.pid) process.kill(-child.pid, name);
    } catch {
      // It has ended already.
    }
  }
  let patience: NodeJS.Timeout | undefined;
  function stop() {
    signalGroup("SIGTERM");
    patience = setTimeout(signalGroup, GRACE_MS, "SIGKILL");
  }
  signal.addEventListener("abort", stop);
  try {
    await once(child, "close");
    return child.exitCode === 0;
  } finally {
    signal.removeEventListener("abort", stop);
    clearTimeout(patience);
  }
}
