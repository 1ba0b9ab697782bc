// What the observer and the tracer add to an event: from starting a hook's shell, as Claude Code does,
// until its streams close. `npx tsx bench/claude-code-recorder.ts`
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import path from "node:path";
import { createHome } from "../e2e/support/home";
import { observerHandler } from "../server/claude-code/recorder/observer";
import * as places from "../server/claude-code/recorder/places";
import { removeRecord, waitingIn } from "../server/claude-code/recorder/spool";
import { wrap } from "../server/claude-code/recorder/trace";

const RUNS = 200;
const HOOK = "cat >/dev/null";

const home = createHome();
const paths = { configDir: path.join(home, ".claude") };
const spool = places.spoolFolder(paths);
mkdirSync(spool, { recursive: true });
for (const name of [...places.OBSERVER_SCRIPTS, ...places.TRACER_SCRIPTS])
  writeFileSync(places.recorderFile(paths, name), places.shippedScript(name));

async function measure(command: string, kib: number, backlog = 0) {
  const input = JSON.stringify({ prompt: "x".repeat(kib * 1024) });
  rmSync(spool, { recursive: true });
  mkdirSync(spool);
  for (let index = 0; index < backlog; index++) writeFileSync(path.join(spool, `event-0${index}`), input);

  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const began = performance.now();
    const child = spawn(command, { shell: true, env: { ...process.env, HOME: home, CLAUDE_CONFIG_DIR: "" } });
    child.stdin.end(input);
    await once(child, "close");
    times.push(performance.now() - began);

    const waiting = waitingIn(spool);
    if (command !== HOOK && waiting.length !== backlog + 1) throw new Error("A run was not recorded.");
    waiting.slice(backlog).forEach(removeRecord);
  }
  times.sort((a, b) => a - b);
  const at = (share: number) => Number(times[Math.floor(RUNS * share)]?.toFixed(1));
  return { median: at(0.5), p95: at(0.95) };
}

const observer = observerHandler(places.recorderFolder(paths)).command;
console.log(`${cpus()[0]?.model}. ${RUNS} runs each, in ms.`);
console.table({
  "a hook that only reads 1 KiB": await measure(HOOK, 1),
  "the same hook, traced": await measure(wrap(HOOK), 1),
  "observer, 1 KiB": await measure(observer, 1),
  "observer, 1 MiB": await measure(observer, 1024),
  "observer, 1 KiB, 1,900 unread": await measure(observer, 1, 1900),
});
