import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { workbench } from "@/e2e/support/workbench";
import { TEMPLATE_IDS } from "@/lib/templates";

const withHooks = (internal) => ({ hooks: { internal } });
const create = (name, more = {}) => ({ kind: "new-hook", name, ...more });
const OLD = hookFiles(".openclaw/hooks/old");

const SELECTIONS = {
  "no config": undefined,
  "a bare master switch": withHooks({ enabled: true }),
  "an allowlist": withHooks({ entries: { old: { enabled: true } } }),
  "an extra folder": withHooks({ load: { extraDirs: ["~/extra"] } }),
  "a stale entry that is on": withHooks({ entries: { old: {}, fresh: { enabled: true } } }),
  "a stale entry that is off": withHooks({ enabled: true, entries: { fresh: { enabled: false } } }),
};

describe.each(Object.entries(SELECTIONS))("with %s", (_, config) => {
  test.each([
    ["managed", false],
    ["managed", true],
    ["workspace", false],
    ["workspace", true],
  ])("a %s hook with on=%s moves no other, and undo leaves nothing", async (place, on) => {
    const bench = workbench({ files: OLD, config });
    const [running, text] = [await bench.running(), bench.read()];
    const started = on ? ["fresh"] : [];

    const { preview, change } = await bench.save(create("fresh", { place, on }));
    expect(preview).toMatchObject({ starts: started, stops: [], others: [] });
    expect((await bench.running()).toSorted()).toEqual([...running, ...started].toSorted());

    await bench.save({ kind: "undo", change });
    const hooks = path.join(
      bench.home,
      place === "managed" ? ".openclaw/hooks" : ".openclaw/workspace/hooks",
    );
    expect(readdirSync(hooks)).toEqual(place === "managed" ? ["old"] : []);
    expect(bench.read()).toBe(text);
  });
});

test.each(TEMPLATE_IDS)("the template %s has no problem, even under a CommonJS package", async (template) => {
  const bench = workbench({
    files: { "package.json": '{"type":"commonjs"}' },
    env: { FAILED_SEND_WEBHOOK_URL: "http://127.0.0.1/" },
  });
  const { preview } = await bench.save(create("mine", { template, on: true }));
  expect(preview).toMatchObject({ starts: ["mine"], warnings: [], restart: "none" });
  expect(JSON.stringify(preview.diffs)).not.toContain("•");
  const { problems } = (await bench.look()).hooks.find(({ id }) => id === "mine");
  expect(problems.filter(({ severity }) => severity !== "info")).toEqual([]);
});

test("whatever is typed is read back as it was", async () => {
  const bench = workbench({});
  const description = '*한국어: "周五" #1 \\ $& --- {a}';
  const requires = { bins: ["git"], env: ["KEY"], config: ["browser.enabled"], os: ["linux"] };
  for (const name of ["true", "007", "인사"]) {
    await bench.save(create(name, { description, emoji: "👩‍🔧", events: ["message"], ...requires }));
    const { manifest } = (await bench.look()).hooks.find(({ id }) => id === name).folder;
    expect(manifest).toMatchObject({ name, description, emoji: "👩‍🔧", events: ["message"], requires });
  }
});

test.each([
  ...["../out", "a/b", "a\\b", "..", ".hidden", "/tmp/x", "a b", "a.", "__proto__"].map((name) => [
    name,
    "only letters",
  ]),
  ["NUL", "reserved"],
  ["com1", "reserved"],
  ["x".repeat(65), "at most 64"],
  ["old", "exists already"],
  ["OLD", "cannot tell the two names apart"],
  ["link", "exists already"],
  ["keyed", "`hookKey`"],
])("the name %s is refused", async (name, cause) => {
  const bench = workbench({
    files: hookFiles(".openclaw/hooks/old", { hookKey: "keyed" }),
    symlinks: { ".openclaw/hooks/link": "../../outside" },
  });
  await expect(bench.save(create(name))).rejects.toThrow(cause);
  expect(readdirSync(path.join(bench.home, ".openclaw/hooks"))).toEqual(["link", "old"]);
  expect(existsSync(path.join(bench.home, "outside"))).toBe(false);
});

test("shadowing is flagged both ways, and a shadowed hook leaves the other's switch alone", async () => {
  const bench = workbench({ config: withHooks({ entries: { "boot-md": { enabled: true } } }) });
  const { preview: over } = await bench.plan(create("boot-md"));
  expect(over.warnings[0]).toContain("would shadow the bundled hook");
  expect(over.stops).toEqual(["boot-md"]);

  const { preview: under, edits } = await bench.plan(create("boot-md", { place: "workspace" }));
  expect(under.warnings[0]).toContain("would be shadowed by the bundled hook");
  expect(under).toMatchObject({ starts: [], stops: [] });
  expect(edits).toHaveLength(1);
});

test("the master switch stays off, and the review says so", async () => {
  const bench = workbench({ files: OLD, config: withHooks({ enabled: false, entries: { old: {} } }) });
  const { preview } = await bench.save(create("fresh", { on: true }));
  expect(preview.warnings.join()).toContain("master switch is off");
  expect(await bench.running()).toEqual([]);
});

test("undo refuses a hook that has been edited or turned on since", async () => {
  const bench = workbench({});
  const { change } = await bench.save(create("fresh"));
  await bench.save({ kind: "switch", ids: ["fresh"], on: true });
  await expect(bench.save({ kind: "undo", change })).rejects.toThrow("turned on since");
  writeFiles(bench.home, { ".openclaw/hooks/fresh/notes.txt": "mine" });
  await expect(bench.save({ kind: "undo", change })).rejects.toThrow("edited since");
});

test("undo takes the hook's entry along after other edits of the config", async () => {
  const bench = workbench({ files: OLD, config: {} });
  const { change } = await bench.save(create("fresh", { on: true }));
  await bench.save({ kind: "switch", ids: ["old"], on: true });
  await bench.save({ kind: "undo", change });
  expect(bench.read()).not.toContain("fresh");
  expect(await bench.running()).toEqual(["old"]);
});
