import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { DatabaseSync } from "@photostructure/sqlite";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import type { TimelineEvent } from "@/lib/timeline";
import { BUILT, runCli } from "../support/cli";
import { createHome } from "../support/home";

const KILLS = 8;
const SEEDS = Array.from({ length: Number(process.env.PROPERTY_RUNS ?? 2) }, (_, index) => index + 1);
const T0 = Date.now() - 24 * 60 * 60 * 1000;

/** Padded, so that a few thousand make a backlog. */
const line = (n: number) =>
  `${JSON.stringify({ timestamp: new Date(T0 + n), action: "new", sessionKey: `n${n}` }).padEnd(600)}\n`;
const numbersIn = (text: string) => [...text.matchAll(/"n(\d+)"/g)].map(([, n]) => Number(n));

function tally(numbers: number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const n of numbers) counts.set(n, (counts.get(n) ?? 0) + 1);
  return counts;
}

function install() {
  const home = createHome({
    ".openclaw/openclaw.json": JSON.stringify({ logging: { file: "~/gateway.log" } }),
    ".openclaw/logs/commands.log": "",
  });
  const env = { HOME: home, HOOKSCOPE_HOME: createHome() };
  const log = path.join(home, ".openclaw/logs/commands.log");
  const written: number[] = [];
  let owed = "";
  let copies = 0;

  /** Every 50th line is there twice. The last is left half-written until the next call. */
  function append(count: number): void {
    const first = (written.at(-1) ?? 0) + 1;
    const numbers = Array.from({ length: count }, (_, n) => first + n).flatMap((n) => (n % 50 ? n : [n, n]));
    const text = owed + numbers.map(line).join("");
    const cut = count > 0 ? text.length - 570 : text.length;
    fs.appendFileSync(log, text.slice(0, cut));
    owed = text.slice(cut);
    written.push(...numbers);
  }

  function makeRoom(): void {
    append(0);
    for (let n = copies++; n > 0; n--) fs.renameSync(`${log}.${n}`, `${log}.${n + 1}`);
  }

  const rotations = {
    none() {},
    rename() {
      makeRoom();
      fs.renameSync(log, `${log}.1`);
    },
    copyAndTruncate() {
      makeRoom();
      fs.copyFileSync(log, `${log}.1`);
      fs.truncateSync(log);
    },
    truncate() {
      append(0);
      fs.truncateSync(log);
    },
  };

  function revision(): number {
    const database = new DatabaseSync(path.join(env.HOOKSCOPE_HOME, "history.sqlite"), { timeout: 10_000 });
    try {
      return database.prepare("select revision from counter").get().revision;
    } finally {
      database.close();
    }
  }

  return {
    log,
    written,
    append,
    rotations,
    onDisk: () =>
      fs
        .readdirSync(path.dirname(log))
        .flatMap((name) => numbersIn(fs.readFileSync(path.join(log, "..", name), "utf8"))),

    /** Resolves once it has stored something, with the way to kill it. */
    async startImport() {
      const before = revision();
      const child = spawn(BUILT[0], [...BUILT.slice(1), "events", "--offline", "--follow"], {
        env,
        stdio: "ignore",
      });
      const exit = once(child, "exit");
      onTestFinished(() => void child.kill("SIGKILL"));
      await vi.waitUntil(() => revision() > before, { timeout: 120_000, interval: 20 });
      return async () => {
        child.kill("SIGKILL");
        expect(await exit).toEqual([null, "SIGKILL"]);
      };
    },

    async history(variables = {}) {
      const { code, stdout, stderr } = await runCli(["events", "--offline", "--json", "--limit", "1000000"], {
        env: { ...env, ...variables },
      });
      expect({ code, stderr }).toMatchObject({ code: 0 });
      const rows: TimelineEvent[] = stdout
        .split("\n")
        .filter(Boolean)
        .map((row) => JSON.parse(row));
      const events = rows.filter(({ kind }) => kind === "event");
      return {
        stored: numbersIn(JSON.stringify(events.map(({ sessionKey }) => sessionKey))),
        notices: rows.filter(({ kind }) => kind === "notice"),
      };
    },
  };
}

type Rotation = keyof ReturnType<typeof install>["rotations"];

/** Each round rotates the log once while nothing reads it and once under the import, which it then kills. */
async function killRepeatedly(seed: number, kinds: Rotation[]) {
  const it = install();
  await it.history();
  const [rotation, delay] = [fc.constantFrom(...kinds), fc.noBias(fc.nat(80))];
  const round = fc.record({ before: rotation, during: rotation, rotateAfter: delay, killAfter: delay });
  const rounds = fc.sample(round, { seed, numRuns: KILLS });
  // A file that is written and emptied while nothing reads it leaves no trace. One loss must leave some.
  rounds[KILLS / 2].during = kinds[0];
  for (const { before, during, rotateAfter, killAfter } of rounds) {
    it.rotations[before]();
    it.append(3000);
    const kill = await it.startImport();
    await setTimeout(rotateAfter);
    it.rotations[during]();
    it.append(20);
    await setTimeout(killAfter);
    await kill();
  }
  it.append(0);
  return { ...it, ...(await it.history()) };
}

test.each(SEEDS)("killed while the log rotates, it stores each line once: seed %i", async (seed) => {
  const { stored, written, notices } = await killRepeatedly(seed, ["none", "rename", "copyAndTruncate"]);
  expect(notices).toEqual([]);
  expect(stored.toSorted((a, b) => a - b)).toEqual(written);
});

test.each(SEEDS)(
  "truncated too, it stores what is on disk once, and tells of the rest: seed %i",
  async (seed) => {
    const { stored, written, onDisk, notices } = await killRepeatedly(seed, [
      "truncate",
      "rename",
      "copyAndTruncate",
    ]);
    const [have, most] = [tally(stored), tally(written)];
    expect([...tally(onDisk())].filter(([n, count]) => have.get(n) !== count)).toEqual([]);
    expect([...have].filter(([n, count]) => count > (most.get(n) ?? 0))).toEqual([]);
    expect(stored.length).toBeLessThan(written.length);
    expect(new Set(notices.map(({ event }) => event))).toEqual(new Set(["log gap"]));
  },
);

test("a line of 50 MB is skipped with a notice, in a heap that could not hold it", async () => {
  const { log, history } = install();
  fs.writeFileSync(log, `${line(1)}${line(2).replace("new", "x".repeat(50e6))}${line(3)}`);
  const { stored, notices } = await history({ NODE_OPTIONS: "--max-old-space-size=48" });
  expect(stored.toSorted()).toEqual([1, 3]);
  expect(notices).toMatchObject([{ detail: expect.stringContaining(`Line 2 of ${log} was skipped`) }]);
});
