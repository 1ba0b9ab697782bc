import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, test } from "vitest";
import { writeFiles } from "@/e2e/support/home";
import { HANDLER, hookFiles, type Layout } from "@/e2e/support/layout";
import { packFiles } from "@/e2e/support/pack";
import { workbench } from "@/e2e/support/workbench";
import { openHook } from "../editing/open";
import { findHook } from "../survey";
import { listPacks, placeFor } from "./list";
import { overwritten, reviewOf } from "./review";

const DIR = ".openclaw/hooks/tools";
const FILES = packFiles(DIR, { name: "tools", hooks: { greet: HANDLER } });
const MINE = hookFiles(".openclaw/hooks/mine");
const internal = (settings: object) => ({ hooks: { internal: settings } });
const HOLD = { kind: "pack-hold" as const, id: "tools", hooks: [{ name: "greet", key: "greet" }] };
const SETTLE = {
  kind: "pack-settle" as const,
  id: "tools",
  verb: "install" as const,
  start: ["greet"],
  replaced: false,
};
const REMOVE = { kind: "pack-remove", id: "tools" } as const;

/** What OpenClaw's command leaves behind, the config apart. */
function land(home: string) {
  writeFiles(home, FILES);
  const database = new DatabaseSync(path.join(home, ".openclaw/state/openclaw.sqlite"));
  database.prepare("update config_machine_state set value_json = ?").run('{"tools":{"hooks":["greet"]}}');
  database.close();
}

const installed = (layout: Layout = {}) =>
  workbench({
    config: `// Mine\n${JSON.stringify(internal({ entries: { mine: {}, greet: { enabled: true, mood: "glad" } } }))}`,
    installs: { tools: { hooks: ["greet"] } },
    ...layout,
    files: { ...MINE, ...FILES, ...layout.files },
  });

describe("installing", () => {
  test.each<[string, object]>([
    ["nothing configured", {}],
    ["a bare master switch", { enabled: true }],
    ["an allowlist", { entries: { mine: { enabled: true } } }],
    ["an extra folder", { load: { extraDirs: ["~/extra"] } }],
  ])("under %s, no other hook moves at any step or undo", async (_, settings) => {
    const { home, save, running } = workbench({ config: internal(settings), files: MINE, installs: {} });
    const others = await running();
    await save(HOLD);
    expect(await running()).toEqual(others);
    land(home);
    expect(await running()).toEqual(others);
    await save(SETTLE);
    expect((await running()).sort()).toEqual([...others, "greet"].sort());

    const { preview } = await save({ kind: "undo", change: 2 });
    expect(preview.warnings).toEqual([expect.stringContaining("cannot take back the pack's folder")]);
    expect(await running()).toEqual(others);
    await save({ kind: "undo", change: 1 });
    expect(await running()).toEqual(others);
  });

  test("a master switch that is off stays off", async () => {
    const { home, save, running } = workbench({ config: internal({ enabled: false }), installs: {} });
    await save(HOLD);
    land(home);
    expect((await save(SETTLE)).preview.warnings).toContainEqual(expect.stringContaining("master switch"));
    expect(await running()).toEqual([]);
  });

  test("a namesake that is on is not stopped to make way, and the review names it", async () => {
    const { save, look, running } = workbench({ config: internal({ enabled: true }), installs: {} });
    const [others, hooks] = [await running(), [{ name: "boot-md", key: "boot-md", events: [] }]];
    const contents = { id: "tools", version: null, dependencies: [], hooks };
    expect(reviewOf(await look(), { kind: "npm", text: "tools" }, contents).warnings).toEqual([
      expect.stringContaining("`boot-md` shadows the bundled hook"),
    ]);
    await save({ ...HOLD, hooks });
    expect(await running()).toEqual(others);
    expect((await look()).install.selection.mode).toBe("allowlist");
  });

  test("a replacement with no edit is in the history, and its undo says what it cannot do", async () => {
    const { save } = installed();
    expect(await save(HOLD)).toMatchObject({ outcome: "unchanged" });
    expect(await save({ ...SETTLE, start: [], replaced: true })).toMatchObject({ change: 1 });
    await expect(save({ kind: "undo", change: 1 })).rejects.toThrow("cannot bring back the files");
  });
});

describe("removing", () => {
  test("deletes the folder and settings, leaves the names off, and can be undone", async () => {
    const { home, save, read, look, running } = installed();
    const config = read();
    expect((await save(REMOVE)).preview).toMatchObject({ stops: ["greet"], others: [], warnings: [] });
    expect(existsSync(path.join(home, DIR))).toBe(false);
    const after = await look();
    expect(after.install.selection.entries.get("greet")).toEqual({ enabled: false });
    expect([listPacks(after)[0]?.state, after.problems, await running()]).toEqual(["removed", [], ["mine"]]);

    await save({ kind: "undo", change: 1 });
    expect([read(), await running()]).toEqual([config, ["mine", "greet"]]);
  });

  test("takes dependencies that are too large to keep, and says so", async () => {
    const { home, save } = installed({ files: { [`${DIR}/node_modules/a/big`]: new Uint8Array(9 << 20) } });
    expect((await save(REMOVE)).preview.warnings).toEqual([expect.stringContaining("too large to keep")]);
    expect(existsSync(path.join(home, DIR))).toBe(false);
  });

  test("settles a pack whose folder was deleted by hand", async () => {
    const { save, look } = workbench({ config: {}, installs: { tools: { hooks: ["greet"] } } });
    expect(listPacks(await look())).toMatchObject([{ state: "missing" }]);
    await save(REMOVE);
    expect(listPacks(await look())).toMatchObject([{ state: "removed" }]);
  });

  test("no fix offers to drop the entry that holds a `hookKey` off", async () => {
    const { save, look } = installed({ files: hookFiles(`${DIR}/hooks/greet`, { hookKey: "greeter" }) });
    await save(REMOVE);
    await save(REMOVE);
    const { install, problems } = await look();
    expect([install.selection.entries.get("greeter"), problems]).toEqual([{ enabled: false }, []]);
  });

  test("an entry that the record would go on selecting is turned off, and not dropped", async () => {
    const { save, look } = installed();
    rmSync(placeFor((await look()).install, "tools"), { recursive: true });
    const [{ fix } = {}] = (await look()).problems;
    expect(fix?.intent).toEqual({ kind: "switch", ids: ["greet"], on: false });
    await save({ kind: "switch", ids: ["greet"], on: false });
    expect((await look()).problems).toEqual([]);
  });

  test("a later hook of a recorded name is not the pack's, and is left off when it is deleted", async () => {
    const { save, look } = installed();
    await save(REMOVE);
    await save({ kind: "new-hook", name: "greet", on: true });
    const created = await look();
    expect(openHook(findHook(created, "greet").folder, created.install).pack).toBeNull();
    await save({ kind: "delete-hook", id: "greet" });
    expect((await look()).install.selection.entries.get("greet")).toEqual({ enabled: false });
  });

  test("a later hook in a folder of the pack's name is not taken for the pack", async () => {
    const { save, look, running } = installed();
    await save(REMOVE);
    await save({ kind: "new-hook", name: "tools", on: true });
    expect(listPacks(await look())).toMatchObject([{ state: "removed" }]);
    expect(overwritten(await look(), "tools")).toContain("holds your own `tools`");
    await save(REMOVE);
    expect(await running()).toContain("tools");
  });

  test.each(["~/code", "~/.openclaw/hooks", "~/.openclaw/hooks/..", "~/.openclaw/hooks/link"])(
    "never deletes %s, whatever the record says",
    async (installPath) => {
      const { plan } = installed({
        files: { "code/a.txt": "" },
        symlinks: { ".openclaw/hooks/link": "../../code" },
        installs: { tools: { hooks: ["greet"], installPath } },
      });
      await expect(plan(REMOVE)).rejects.toThrow("does not delete it");
    },
  );
});
