import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { workbench } from "@/e2e/support/workbench";

const DIR = ".openclaw/hooks/mine";
const FILES = { ...hookFiles(DIR), ...hookFiles(".openclaw/hooks/other") };
const REMOVE = { kind: "delete-hook", id: "mine" };
const withHooks = (internal) => ({ hooks: { internal } });

describe("delete", () => {
  test("undo brings back bytes, modes, links and empty folders, and no data is shown", async () => {
    const bytes = Buffer.from([0xff, 0xfe, 0, 1]);
    const bench = workbench({
      files: {
        ...FILES,
        [`${DIR}/lib/run.bin`]: bytes,
        [`${DIR}/keys.json`]: '"hunter2"',
        "kept/file": "kept",
      },
      symlinks: { [`${DIR}/out`]: "../../../kept" },
      config: withHooks({ entries: { mine: { enabled: true } } }),
    });
    const at = (name) => path.join(bench.home, DIR, name);
    mkdirSync(at("empty"), { mode: 0o700 });
    chmodSync(at("lib/run.bin"), 0o751);

    const { preview, change } = await bench.save(REMOVE);
    expect(JSON.stringify(preview)).not.toContain("hunter2");
    expect(existsSync(at(""))).toBe(false);
    expect(bench.read("kept/file")).toBe("kept");

    expect((await bench.save({ kind: "undo", change })).preview.starts).toEqual(["mine"]);
    expect(readFileSync(at("lib/run.bin"))).toEqual(bytes);
    expect(["lib/run.bin", "empty"].map((name) => statSync(at(name)).mode & 0o777)).toEqual([0o751, 0o700]);
    expect(readlinkSync(at("out"))).toBe("../../../kept");
  });

  test.each([
    ["an allowlist", { entries: { mine: { enabled: true }, other: {} } }, undefined],
    ["the last entry", { enabled: true, entries: { mine: { enabled: true } } }, undefined],
    ["a bare master switch", { enabled: true }, { enabled: false }],
    ["an extra folder", { load: { extraDirs: ["~/extra"] } }, { enabled: false }],
  ])("with %s, it is no longer selected and no other hook moves", async (_, internal, entry) => {
    const bench = workbench({ files: FILES, config: withHooks(internal) });
    const [running, text] = [await bench.running(), bench.read()];
    const { preview, change } = await bench.save(REMOVE);
    expect(preview).toMatchObject({ starts: [], stops: ["mine"], restart: "none", warnings: [] });
    expect(await bench.running()).toEqual(running.filter((id) => id !== "mine"));
    expect((await bench.look()).install.selection.entries.get("mine")).toEqual(entry);

    await bench.save({ kind: "undo", change });
    expect(bench.read()).toBe(text);
  });

  test("undo turns the hook back on after other edits of the config", async () => {
    const bench = workbench({ files: FILES, config: withHooks({ enabled: true }) });
    const { change } = await bench.save(REMOVE);
    await bench.save({ kind: "switch", ids: ["other"], on: false });
    const running = await bench.running();
    await bench.save({ kind: "undo", change });
    expect(await bench.running()).toEqual([...running, "mine"]);
  });

  test.each([
    ["boot-md", {}, "comes with OpenClaw"],
    ["mine", { files: FILES, installs: { mine: { hooks: ["mine"] } } }, "hook pack"],
    [
      "inner",
      {
        files: { ...hookFiles(`${DIR}/inner`), [`${DIR}/package.json`]: '{"openclaw":{"hooks":["inner"]}}' },
      },
      "hook pack",
    ],
    ["mine", { files: hookFiles("real/mine"), symlinks: { [DIR]: "../../real/mine" } }, "is a link"],
    ["mine", { files: { ...FILES, [`${DIR}/big`]: Buffer.alloc(8 * 1024 * 1024) } }, "over 8 MiB"],
  ])("refuses %s (%#)", async (id, layout, cause) => {
    await expect(workbench(layout).save({ kind: "delete-hook", id })).rejects.toThrow(cause);
  });

  test("a hook named like a member of every object comes and goes as any other", async () => {
    const bench = workbench({ config: withHooks({ enabled: true }) });
    await bench.save({ kind: "new-hook", name: "toString", on: true });
    expect(await bench.running()).toContain("toString");
    await bench.save({ kind: "delete-hook", id: "toString" });
    expect(await bench.running()).not.toContain("toString");
  });

  test("undo never overwrites a new folder of that name", async () => {
    const bench = workbench({ files: FILES });
    const { change } = await bench.save(REMOVE);
    writeFiles(bench.home, { [`${DIR}/new`]: "new" });
    await expect(bench.save({ kind: "undo", change })).rejects.toThrow("created again");
  });
});

describe("copy", () => {
  const PLUGIN = ".openclaw/extensions/kit";
  const handler = `import { near } from "./near.js";
import dep from "dep";
export default async () => [near, dep, (await import("../../lib/far.js")).far].join();
`;
  const layout = (internal) => ({
    config: { ...withHooks(internal), plugins: { entries: { kit: { enabled: true } } } },
    files: {
      [`${PLUGIN}/.codex-plugin/plugin.json`]: '{"name":"kit","hooks":"hooks"}',
      [`${PLUGIN}/package.json`]: '{"type":"module"}',
      [`${PLUGIN}/lib/far.js`]: 'export const far = "far";',
      [`${PLUGIN}/node_modules/dep/index.js`]: 'module.exports = "dep";',
      [`${PLUGIN}/hooks/tool/near.js`]: 'export { far as near } from "../../lib/far.js";',
      ...hookFiles(`${PLUGIN}/hooks/tool`, {}, handler),
    },
  });
  const COPY = { kind: "copy-hook", id: "tool" };

  test("a plugin's hook still finds its plugin's files, and overrides the original", async () => {
    const bench = workbench(layout({ entries: { tool: { enabled: true } } }));
    const { preview } = await bench.save(COPY);
    expect(preview).toMatchObject({ starts: ["tool"], stops: ["tool"], others: [], restart: "reload" });
    expect(preview.warnings[0]).toContain("imports 2 files from the plugin `kit`");

    const script = 'import("./.openclaw/hooks/tool/handler.js").then((it) => it.default()).then(console.log)';
    expect(execFileSync(process.execPath, ["-e", script], { cwd: bench.home }).toString()).toBe(
      "far,dep,far\n",
    );
    await expect(bench.save(COPY)).rejects.toThrow("is not one");
  });

  test("deleting the copy keeps the shared entry, and asks for a restart", async () => {
    const bench = workbench(layout({ entries: { tool: { enabled: true, size: 3 } } }));
    const text = bench.read();
    await bench.save(COPY);
    const { preview } = await bench.save({ kind: "delete-hook", id: "tool" });
    expect(preview).toMatchObject({ starts: ["tool"], restart: "needed" });
    expect(preview.warnings[0]).toContain("rejects every reload");
    expect(bench.read()).toBe(text);
  });

  test("a plugin's hook that runs despite `enabled: false` has a copy that runs", async () => {
    const bench = workbench(
      layout({ load: { extraDirs: ["~/extra"] }, entries: { tool: { enabled: false } } }),
    );
    const running = await bench.running();
    await bench.save(COPY);
    expect(await bench.running()).toEqual(running);
  });
});
