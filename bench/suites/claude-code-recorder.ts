// What the observer and the tracer add to an event of Claude Code's: the time from starting a hook's shell, as
// Claude Code does, until its streams close. Each figure is of 200 runs of the shipped scripts, and each run must
// leave its record. The peer is a hook that only reads its input.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createHome, removeHomes } from "../../e2e/support/home";
import { observerHandler } from "../../server/claude-code/recorder/observer";
import * as places from "../../server/claude-code/recorder/places";
import { removeRecord, waitingIn } from "../../server/claude-code/recorder/spool";
import { wrap } from "../../server/claude-code/recorder/trace";
import { type Figure, median, p95, repeat, type Suite, timed } from "../figure";

const RUNS = 200;
const HOOK = "cat >/dev/null";

interface Case {
  work: string;
  command: (recorderFolder: string) => string;
  kib: number;
  /** Records that no console has read. */
  backlog?: number;
}

const observer = (folder: string) => observerHandler(folder).command;

async function measureCase({ work, command: commandIn, kib, backlog = 0 }: Case): Promise<Figure[]> {
  const home = createHome();
  const paths = { configDir: path.join(home, ".claude") };
  const spool = places.spoolFolder(paths);
  const command = commandIn(places.recorderFolder(paths));
  const input = JSON.stringify({ prompt: "x".repeat(kib * 1024) });
  mkdirSync(spool, { recursive: true });
  for (const name of [...places.OBSERVER_SCRIPTS, ...places.TRACER_SCRIPTS])
    writeFileSync(places.recorderFile(paths, name), places.shippedScript(name));
  for (let index = 0; index < backlog; index++) writeFileSync(path.join(spool, `event-0${index}`), input);

  const times = await repeat(RUNS, async () => {
    const time = await timed(() => {
      const child = spawn(command, { shell: true, env: { HOME: home, PATH: "/usr/bin:/bin" } });
      child.stdin.end(input);
      return once(child, "close");
    });
    const waiting = waitingIn(spool);
    if (command !== HOOK && waiting.length !== backlog + 1) throw new Error("A run was not recorded.");
    waiting.slice(backlog).forEach(removeRecord);
    return time;
  });
  return [
    { work, value: median(times), unit: "ms" },
    { work: `${work}, p95`, value: p95(times), unit: "ms" },
  ];
}

export const measure: Suite = async (scale) => {
  const cases: Case[] = [
    { work: "A hook that only reads 1 KiB", command: () => HOOK, kib: 1 },
    { work: "The same hook, traced", command: () => wrap(HOOK), kib: 1 },
    { work: "Observer, 1 KiB", command: observer, kib: 1 },
    { work: "Observer, an input of 1 MiB", command: observer, kib: 1024 * scale },
    { work: "Observer, with 1,900 records unread", command: observer, kib: 1, backlog: 1900 * scale },
  ];
  try {
    return (await repeat(cases.length, (index) => measureCase(cases[index]))).flat();
  } finally {
    removeHomes();
  }
};
