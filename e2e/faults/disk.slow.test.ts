import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statfsSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { BUILT, runCli } from "../support/cli";
import { createHome, writeFiles } from "../support/home";
import { hookFiles } from "../support/layout";
import { COMMANDS_LOG, CONFIG, eventually, INSTALL, logCommands, range, serve, SETTINGS } from "./support";

const OFF = { intent: { kind: "switch", ids: ["greet"], on: false } } as const;
const hooksOf = async (api) => (await api.hooks.report.query({})).hooks.map(({ name }) => name);
const problemsOf = async (api) => JSON.stringify(await api.hooks.report.query({}));

const OWN_MOUNTS = ["--user", "--map-root-user", "--mount"];
const mayMount =
  spawnSync("unshare", [...OWN_MOUNTS, "mount", "-t", "tmpfs", "disk", createHome()]).status === 0;

/** 4 MB at `dir`, in a mount namespace that ends with the test. `command` runs Hookscope in there. */
async function smallDisk(dir: string) {
  mkdirSync(dir, { recursive: true });
  const script = 'mount -t tmpfs -o size=4m disk "$0" && echo mounted && read -r end';
  const holder = spawn("unshare", [...OWN_MOUNTS, "sh", "-c", script, dir]);
  onTestFinished(() => void holder.stdin.end());
  await once(holder.stdout, "data");
  const seen = `/proc/${holder.pid}/root${dir}`;
  return {
    seen,
    command: [
      "/usr/bin/nsenter",
      `--target=${holder.pid}`,
      "--user",
      "--mount",
      "--preserve-credentials",
      ...BUILT,
    ],
    /** `room` is in blocks. */
    fill(room = 0) {
      const { bavail, bsize } = statfsSync(seen);
      writeFileSync(`${seen}/filler`, Buffer.alloc((bavail - room) * bsize, 1));
    },
    free: () => rmSync(`${seen}/filler`),
  };
}

describe.runIf(mayMount)("a full disk", () => {
  test("under the data folder is named, costs no line and no spooled record, and changes no file", async () => {
    const home = createHome(INSTALL);
    const disk = await smallDisk(`${home}/.hookscope`);
    logCommands(home, [1]);
    const running = await serve(home, disk);
    await eventually(async () => expect(await running.peers()).toEqual([1]));
    await running.claudeCode.status.query();

    disk.fill();
    logCommands(home, range(2, 300));
    const input = JSON.stringify({ hook_event_name: "Stop", session_id: "s", cwd: home });
    writeFiles(home, { ".claude/hookscope/spool/event-1": `${home}\0${input}\0` });
    await eventually(async () => expect(await running.troubles()).toContain("the disk is full"));
    await eventually(() => expect(running.output()).toContain("the disk is full"));
    await expect(running.api.changes.save.mutate(OFF)).rejects.toThrow("the disk is full");
    expect(readFileSync(`${home}/${CONFIG}`, "utf8")).toBe(INSTALL[CONFIG]);
    expect(await hooksOf(running.api)).toContain("greet");

    disk.free();
    await eventually(async () => expect(await running.peers()).toEqual(range(1, 300)));
    await eventually(async () =>
      expect((await running.claudeCode.timeline.page.query({})).events).toHaveLength(1),
    );
    expect(await running.troubles()).toBe("");
  });

  test("lets the console start, and the history begins once there is room", async () => {
    const home = createHome(INSTALL);
    const disk = await smallDisk(`${home}/.hookscope`);
    logCommands(home, [1, 2]);
    disk.fill();
    const running = await serve(home, disk);
    expect(await running.troubles()).toContain("the disk is full");
    expect((await running.get("/hooks")).status).toBe(200);
    disk.free();
    await eventually(async () => expect(await running.peers()).toEqual([1, 2]));
  });

  test.each([0, 2])("under the config, with %i blocks left, leaves it whole and alone", async (room) => {
    const home = createHome();
    const disk = await smallDisk(`${home}/.openclaw`);
    const config = `// ${"padding ".repeat(4000)}\n${INSTALL[CONFIG]}`;
    writeFiles(disk.seen, { "openclaw.json": config, ...hookFiles("hooks/greet") });
    const disable = () =>
      runCli(["disable", "greet", "--yes", "--offline"], { env: { HOME: home }, command: disk.command });

    disk.fill(room);
    expect(await disable()).toMatchObject({ code: 1, stderr: expect.stringContaining("the disk is full") });
    expect(readFileSync(`${disk.seen}/openclaw.json`, "utf8")).toBe(config);
    expect(readdirSync(disk.seen).sort()).toEqual(["filler", "hooks", "openclaw.json"]);
    disk.free();
    expect((await disable()).code).toBe(0);
  });
});

describe("a folder that cannot be read", () => {
  // Without its capabilities, root is bound by permissions like anyone else.
  const command =
    process.getuid?.() === 0
      ? ["/usr/bin/setpriv", "--bounding-set=-all", "--inh-caps=-all", ...BUILT]
      : BUILT;

  function lockUp(home: string, folder: string) {
    const dir = path.join(home, folder);
    mkdirSync(dir, { recursive: true });
    chmodSync(dir, 0);
    const open = () => chmodSync(dir, 0o700);
    onTestFinished(open);
    return open;
  }

  test.each([".openclaw/hooks", ".openclaw/hooks/greet", ".openclaw"])(
    "%s is named, and read once it can be",
    async (folder) => {
      const home = createHome(INSTALL);
      const open = lockUp(home, folder);
      const { api } = await serve(home, { command });
      expect(await problemsOf(api)).toMatch(/permission|cannot be read/i);
      open();
      await eventually(async () => expect(await hooksOf(api)).toContain("greet"));
    },
  );

  test("of Claude Code's is named, and read once it can be", async () => {
    const home = createHome(INSTALL);
    const open = lockUp(home, ".claude");
    const { claudeCode } = await serve(home, { command });
    expect(await problemsOf(claudeCode)).toMatch(/permission|cannot be read/i);
    open();
    await eventually(async () => expect(await hooksOf(claudeCode)).toHaveLength(1));
  });

  test("of logs is named in the timeline, and read once it can be", async () => {
    const home = createHome(INSTALL);
    logCommands(home, [1]);
    const open = lockUp(home, path.dirname(COMMANDS_LOG));
    const { api, peers } = await serve(home, { command });
    await eventually(async () =>
      expect((await api.timeline.page.query({})).events[0]?.detail).toContain("permission denied"),
    );
    open();
    await eventually(async () => expect(await peers()).toEqual([1]));
  });

  test("of Hookscope's own leaves the hooks to be seen, and is used once it can be", async () => {
    const home = createHome(INSTALL);
    logCommands(home, [1]);
    const open = lockUp(home, ".hookscope");
    const { api, peers, troubles } = await serve(home, { command });
    expect(await troubles()).toContain("permission denied");
    expect(await hooksOf(api)).toContain("greet");
    await expect(api.changes.save.mutate(OFF)).rejects.toThrow("permission denied");
    open();
    await eventually(async () => expect(await peers()).toEqual([1]));
  });
});

describe("a folder that is deleted and made again is watched again", () => {
  const remove = (dir: string) => rmSync(dir, { recursive: true });
  const moveAway = (dir: string) => renameSync(dir, `${createHome()}/gone`);

  test("for OpenClaw", async () => {
    const home = createHome(INSTALL);
    const { api } = await serve(home);
    for (const folder of [".openclaw/hooks", ".openclaw"]) {
      for (const takeAway of [remove, moveAway]) {
        takeAway(`${home}/${folder}`);
        await eventually(async () => expect(await hooksOf(api)).not.toContain("greet"));
        writeFiles(home, INSTALL);
        await eventually(async () => expect(await hooksOf(api)).toContain("greet"));

        // As a checkout does it: back before the console has looked.
        takeAway(`${home}/${folder}`);
        writeFiles(home, { ...INSTALL, ...hookFiles(".openclaw/hooks/quick") });
        await eventually(async () => expect(await hooksOf(api)).toContain("quick"));
        writeFiles(home, hookFiles(".openclaw/hooks/later"));
        await eventually(async () => expect(await hooksOf(api)).toContain("later"));
      }
    }
  });

  test("for Claude Code", async () => {
    const script = { ".claude/hooks/bell.sh": "echo bell\n" };
    const settings = (word: string) => ({
      [SETTINGS]: INSTALL[SETTINGS].replace("echo bell", `sh ~/.claude/hooks/bell.sh ${word}`),
    });
    const home = createHome({ ...INSTALL, ...settings("first"), ...script });
    const { claudeCode } = await serve(home);
    const healthy = async () =>
      (await claudeCode.hooks.report.query({})).hooks.map(({ problems }) =>
        problems.every(({ severity }) => severity !== "error"),
      );
    for (const takeAway of [remove, moveAway]) {
      takeAway(`${home}/.claude/hooks`);
      await eventually(async () => expect(await healthy()).toEqual([false]));
      writeFiles(home, script);
      await eventually(async () => expect(await healthy()).toEqual([true]));

      takeAway(`${home}/.claude`);
      await eventually(async () => expect(await healthy()).toEqual([]));
      writeFiles(home, { ...settings("again"), ...script });
      await eventually(async () => expect(await healthy()).toEqual([true]));
    }
  });
});
