import { spawn } from "node:child_process";
import { once } from "node:events";
import { lstatSync, readFileSync, watch } from "node:fs";
import fc from "fast-check";
import JSON5 from "json5";
import { afterAll, describe, expect, test } from "vitest";
import { runCli } from "./support/cli";
import { removeHomes } from "./support/home";
import { hookFiles } from "./support/layout";
import { runOpenClaw } from "./support/openclaw";
import { checkout, realOpenClaw } from "./support/programs";
import { randomInstall } from "./support/random-install";
import { randomIntent } from "./support/random-intent";
import { workbench } from "./support/workbench";

afterAll(removeHomes);

const CONFIG = `{ // ${"padding ".repeat(8000)}\n  hooks: { internal: { entries: { "boot-md": { enabled: true } } } } }\n`;
const CHANGED = CONFIG.replace("true", "false");
const DISABLE = [`${checkout}/bin/hookscope.js`, "disable", "boot-md", "--yes", "--offline"];

test.each([1, 2, 3, 4, 5, 6])(
  "a kill at disk event %i leaves the config whole, and the next change works",
  async (count) => {
    const { home, host, read, save, desk } = workbench({ config: CONFIG });
    const child = spawn(process.execPath, DISABLE, { ...host, stdio: "ignore" });
    let seen = 0;
    const watcher = watch(`${home}/.openclaw`, () => ++seen === count && child.kill("SIGKILL"));
    await once(child, "close");
    watcher.close();

    expect([CONFIG, CHANGED]).toContain(read());
    await save({ kind: "switch", ids: ["boot-md"], on: false });
    expect(desk.history.all().map(({ source }) => source)).toEqual(["cli"]);
    await save({ kind: "undo", change: 1 });
    expect(read()).toBe(CONFIG);
  },
);

test("a write that runs out of room leaves the config as it was, and says so", async () => {
  const { host, read } = workbench({ config: CONFIG });
  const child = spawn("/bin/sh", ["-c", 'ulimit -f 16; exec "$@"', "sh", process.execPath, ...DISABLE], host);
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  await once(child, "close");
  expect([child.exitCode, read()]).toEqual([1, CONFIG]);
  expect(stderr).toMatch(/^Cannot write .*too large/);
});

test("a symlinked config is changed where it lives, and stays a link", async () => {
  const layout = {
    files: { "dotfiles/openclaw.json": CONFIG },
    symlinks: { ".openclaw/openclaw.json": "../dotfiles/openclaw.json" },
  };
  const { save, read, configFile } = workbench(layout);
  await save({ kind: "switch", ids: ["boot-md"], on: false });
  expect([read("dotfiles/openclaw.json"), lstatSync(configFile).isSymbolicLink()]).toEqual([CHANGED, true]);
});

describe.runIf(realOpenClaw())("with the real OpenClaw", () => {
  test("two consoles, the command line and OpenClaw itself, writing at once, lose no update", async () => {
    const names = ["a", "b", "c"];
    const files = Object.assign({}, ...names.map((name) => hookFiles(`.openclaw/hooks/${name}`)));
    const { home, host, save, configFile } = workbench({
      files,
      config: { logging: { file: "~/log" }, hooks: { internal: { entries: { a: {} } } } },
    });

    let isOpenClawDone = false;
    let written = 0;
    const keepWriting = async () => {
      while (!isOpenClawDone) {
        await save({ kind: "settings", id: "a", set: { [`n${++written}`]: true } });
        // OpenClaw gives up if the file changes while it works, so it needs a quiet spell now and then.
        if (written % 8 === 0) await attempt;
      }
    };
    let attempt;
    const openClawWrites = async () => {
      for (let tries = 0; tries < 8 && !isOpenClawDone; tries++) {
        attempt = runOpenClaw(["config", "set", "hooks.internal.entries.a.fromOpenClaw", "true"], { home });
        isOpenClawDone = (await attempt).code === 0;
      }
      isOpenClawDone = true;
    };
    const enable = (name) => runCli(["enable", name, "--yes", "--offline"], host);
    const [b, c] = await Promise.all([
      enable("b"),
      enable("c"),
      openClawWrites(),
      keepWriting(),
      keepWriting(),
    ]);

    expect([b.code, c.code]).toEqual([0, 0]);
    const own = Object.fromEntries(Array.from({ length: written }, (_, index) => [`n${index + 1}`, true]));
    expect(JSON5.parse(readFileSync(configFile, "utf8")).hooks.internal.entries).toEqual({
      a: { ...own, fromOpenClaw: true },
      b: { enabled: true },
      c: { enabled: true },
    });
  });

  test.each([1, 2])("it accepts the config after generated edits, seed %i", async (seed) => {
    const [[layout, intents]] = fc.sample(
      fc.tuple(randomInstall, fc.array(randomIntent, { minLength: 8, maxLength: 8 })),
      { seed, numRuns: 1 },
    );
    const { home, look, save, desk } = workbench(layout);
    for (const intentFor of intents) await save(intentFor(await look()));
    expect(desk.history.all().length).toBeGreaterThan(3);

    const { code, stdout, stderr } = await runOpenClaw(["config", "validate"], { home, env: layout.env });
    expect(code, stdout + stderr).toBe(0);
  });
});
