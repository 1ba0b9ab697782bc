// Hookscope's built command line beside the real OpenClaw's, on one install of 500 hooks. Every figure is the
// median of fresh processes, one at a time: `list --json` from spawn to exit, and `disable` from spawn
// until the config on disk has the hook off. Neither finds a gateway. OpenClaw runs on a Node that it supports,
// after one untimed run that fills its own caches. Hookscope runs on this Node; for a "first run" its stored
// analyses are deleted each time, and a "repeat run" has them.
import { deepStrictEqual } from "node:assert";
import { readFileSync, rmSync, watch } from "node:fs";
import path from "node:path";
import JSON5 from "json5";
import { runCli } from "../../e2e/support/cli";
import { freePort, removeHomes } from "../../e2e/support/home";
import { installEnv, runOpenClaw } from "../../e2e/support/openclaw";
import { median, repeat, type Figure, type Suite } from "../figure";
import { manyClaudeCodeHooks, manyOpenClawHooks, type ManyHooks } from "../many-hooks";

const HOOKS = 500;
/** OpenClaw's `disable` alone takes as long as all the rest. */
const RUNS = { listRounds: 5, peerDisable: 1, first: 3, repeat: 7 };

type Run = () => ReturnType<typeof runCli>;

interface Listed {
  name: string;
  eligible?: boolean;
  willLoad?: boolean;
}

async function succeed(run: Run): Promise<string> {
  const { code, stdout, stderr } = await run();
  if (code !== 0) throw new Error(`A command failed: ${stderr}`);
  return stdout;
}

async function timeList(run: Run, check: (hooks: Listed[]) => void): Promise<number> {
  const start = performance.now();
  const stdout = await succeed(run);
  const time = performance.now() - start;
  check(JSON.parse(stdout).hooks);
  return time;
}

async function timeDisable({ configFile }: ManyHooks, name: string, run: Run): Promise<number> {
  const isOff = (text: string) => JSON5.parse(text).hooks.internal.entries[name].enabled === false;
  const read = () => ({ time: performance.now(), text: readFileSync(configFile, "utf8") });
  const versions = [read()];
  const watcher = watch(path.dirname(configFile), (_, file) => {
    if (file === path.basename(configFile)) versions.push(read());
  });
  const start = performance.now();
  await succeed(run).finally(() => watcher.close());
  const written = versions.find(({ text }) => text && isOff(text));
  if (!written || written.time < start) throw new Error(`The command was not seen to turn ${name} off.`);
  return written.time - start;
}

const medianOf = async (runs: number, time: () => Promise<number>) => median(await repeat(runs, time));

function compared(work: string, peer: number, first: number, again: number, atLeast: number): Figure[] {
  return [
    { work: `\`openclaw hooks ${work}\``, value: peer, unit: "ms" },
    { work: `\`hookscope ${work}\`, first run`, value: first, unit: "ms" },
    { work: `\`hookscope ${work}\`, repeat run`, value: again, unit: "ms" },
    { work: `\`${work}\`, times faster, first run`, value: peer / first, unit: "×" },
    { work: `\`${work}\`, times faster, repeat run`, value: peer / again, unit: "×", mark: { atLeast } },
  ];
}

async function measureOpenClaw(count: number): Promise<Figure[]> {
  const install = manyOpenClawHooks(count);
  const { home, names, healthy } = install;
  const env = { ...installEnv(home), OPENCLAW_GATEWAY_PORT: String(await freePort()) };
  const ours = (args: string[]) => () => runCli(args, { env });
  const theirs = (args: string[]) => () => runOpenClaw(["hooks", ...args], { home, env });
  const withoutCache = (time: () => Promise<number>) => () => {
    rmSync(path.join(home, ".hookscope/cache"), { recursive: true, force: true });
    return time();
  };

  const LIST = ["list", "--json"];
  const eligibility = (hooks: Listed[]) => hooks.map(({ name, eligible }) => [name, eligible]);
  const expected = eligibility(JSON.parse(await succeed(theirs(LIST))).hooks);
  const theirList = () => timeList(theirs(LIST), (hooks) => deepStrictEqual(eligibility(hooks), expected));
  const ourList = () =>
    timeList(ours(LIST), (hooks) => {
      deepStrictEqual(eligibility(hooks), expected);
      const loads = (name: string) => hooks.find((hook) => hook.name === name)?.willLoad;
      deepStrictEqual(names.filter(loads), healthy);
    });
  // In turn, so that a slow spell of the machine falls on all three.
  const rounds = await repeat(RUNS.listRounds, async () => ({
    peer: await theirList(),
    first: await withoutCache(ourList)(),
    again: await repeat(3, ourList),
  }));
  const peerList = median(rounds.map(({ peer }) => peer));
  const firstList = median(rounds.map(({ first }) => first));
  const repeatList = median(rounds.flatMap(({ again }) => again));

  const stillOn = [...healthy];
  const disable = (command: (name: string) => Run) => () => {
    const name = stillOn.shift() ?? "";
    return timeDisable(install, name, command(name));
  };
  const ourDisable = disable((name) => ours(["disable", name, "--yes"]));
  const theirDisable = disable((name) => theirs(["disable", name]));
  const firstDisable = await medianOf(RUNS.first, withoutCache(ourDisable));
  const repeatDisable = await medianOf(RUNS.repeat, ourDisable);
  // Last, since it writes the config anew, without its comments.
  const peerDisable = await medianOf(RUNS.peerDisable, theirDisable);

  return [
    ...compared("list --json", peerList, firstList, repeatList, 10),
    ...compared("disable", peerDisable, firstDisable, repeatDisable, 20),
  ];
}

async function measureClaudeCode(count: number): Promise<Figure> {
  const { home, healthy } = manyClaudeCodeHooks(count);
  const list = () => runCli(["list", "--json"], { env: { HOME: home, PATH: "/usr/bin:/bin" } });
  const check = (hooks: Listed[]) =>
    deepStrictEqual([hooks.length, hooks.filter(({ willLoad }) => willLoad).length], [count, healthy.length]);
  const value = await medianOf(RUNS.repeat, () => timeList(list, check));
  return { work: "`hookscope list --json`, Claude Code's hooks", value, unit: "ms" };
}

export const measure: Suite = async (scale) => {
  const count = Math.round(HOOKS * scale);
  try {
    return [...(await measureOpenClaw(count)), await measureClaudeCode(count)];
  } finally {
    removeHomes();
  }
};
