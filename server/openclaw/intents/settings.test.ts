import JSON5 from "json5";
import { afterAll, describe, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { workbench } from "@/e2e/support/workbench";
import { MASK } from "@/lib/settings";
import { previewFolder } from "../settings/all-hooks";
import { hookSettings } from "../settings/hook";
import { findHook } from "../survey";

afterAll(removeHomes);

const HOOK = ".openclaw/hooks/a";
const internal = (settings) => ({ hooks: { internal: settings } });
const withEntry = (entry, layout = {}) =>
  workbench({ files: hookFiles(HOOK), config: internal({ entries: { a: entry } }), ...layout });
const settings = (edits) => ({ kind: "settings", id: "a", ...edits });
const entryIn = (text) => JSON5.parse(text).hooks.internal.entries.a;

test("a first entry that holds only a glob stops no hook, and says that an allowlist begins", async () => {
  const { save, running } = workbench({ config: internal({ enabled: true }) });
  const before = await running();
  const { preview } = await save({
    kind: "settings",
    id: "bootstrap-extra-files",
    set: { paths: ["*/AGENTS.md"] },
  });
  expect([await running(), preview.notes]).toEqual([
    before,
    [expect.stringContaining("allowlist"), expect.stringContaining("keep 4 other hooks as before")],
  ]);
});

test("settings for a hook that is off leave it off, and say so", async () => {
  const { save, running } = workbench({ files: hookFiles(HOOK), config: {} });
  const { preview } = await save(settings({ set: { limit: 1 } }));
  expect([await running(), preview.notes]).toEqual([[], [expect.stringContaining("stays off")]]);
});

test("dropping the last entry starts no hook", async () => {
  const { save, running } = workbench({
    config: internal({ enabled: true, entries: { ghost: { enabled: true } } }),
  });
  await save({ kind: "move-entry", from: "ghost" });
  expect(await running()).toEqual([]);
});

describe("secrets", () => {
  const entry = {
    service: { apiKey: "k1", user: "me" },
    token: "${TOKEN}",
    env: { KEY: "v1" },
    unknown: [1],
  };
  const bench = () => withEntry(entry, { env: { TOKEN: "resolved-token" } });

  test("are not in the form or the diff, and a mask that comes back keeps what is stored", async () => {
    const { look, save, read } = bench();
    const before = await look();
    const form = hookSettings(findHook(before, "a"), before.install);
    expect(form.options).toEqual({ service: { apiKey: MASK, user: "me" }, token: "${TOKEN}", unknown: [1] });

    const { preview } = await save(
      settings({
        set: { service: { apiKey: MASK, user: "you" } },
        variables: [{ name: "KEY", place: "entry", value: "v2" }],
      }),
    );
    expect(entryIn(read())).toEqual({ ...entry, service: { apiKey: "k1", user: "you" }, env: { KEY: "v2" } });
    expect(JSON.stringify([form, preview.diffs])).not.toMatch(/k1|v1|v2|resolved-token/);
  });

  test.each([
    [{ set: { moved: MASK } }, /mask/],
    [{ set: { note: "__OPENCLAW_REDACTED__" } }, /mask/],
    [{ variables: [{ name: "KEY", place: "entry", value: `${MASK}x` }] }, /mask/],
    [{ set: { enabled: "yes" } }, /not an option/],
    [{ set: { more: { $include: "../x" } } }, /\$include/],
    [{ variables: [{ name: "NODE_OPTIONS", place: "vars", value: "x" }] }, /does not take/],
  ])("%j is refused", async (edits, reason) => {
    await expect(bench().plan(settings(edits))).rejects.toThrow(reason);
  });

  test("in BOOT.md come back on the lines that were left alone, with its line ends", async () => {
    const files = {
      ".openclaw/.env": "KEY=long-secret-value",
      ".openclaw/workspace/BOOT.md": "\uFEFFUse long-secret-value\r\n",
    };
    const { save, read } = workbench({ files, config: {} });
    await save({ kind: "settings", id: "boot-md", bootFiles: { main: `안녕\nUse ${MASK}\n` } });
    expect(read(".openclaw/workspace/BOOT.md")).toBe("\uFEFF안녕\r\nUse long-secret-value\r\n");
  });
});

test.each([
  ["entry", "none", "the hook's entry"],
  ["dotenv", "needed", "`~/.openclaw/.env`"],
  ["vars", "automatic", "`env.vars`"],
])("a variable in %s unblocks the hook, with restart %s", async (place, restart, satisfiedFrom) => {
  const { save, look } = withEntry({}, { files: hookFiles(HOOK, { requires: { env: ["KEY"] } }) });
  const { preview } = await save(settings({ variables: [{ name: "KEY", place, value: "x y" }] }));
  expect(preview).toMatchObject({ starts: ["a"], restart });
  const after = await look();
  expect(hookSettings(findHook(after, "a"), after.install).variables).toMatchObject([
    { satisfiedFrom, stored: [{ place }] },
  ]);
});

test("a variable that will not reach process.env is warned of before it is saved", async () => {
  const { plan } = withEntry({}, { files: hookFiles(HOOK, {}, "export default () => process.env.KEY;") });
  const { preview } = await plan(settings({ variables: [{ name: "KEY", place: "entry", value: "x" }] }));
  expect(preview.warnings).toEqual([expect.stringContaining("never reaches `process.env`")]);
});

describe("a key that several includes write", () => {
  const files = {
    ...hookFiles(HOOK),
    ".openclaw/1.json": '{a: {limit: 1, list: ["x"]}}',
    ".openclaw/2.json": '{a: {limit: 2, list: ["y"]}}',
  };
  const bench = () => workbench({ files, config: internal({ entries: { $include: ["1.json", "2.json"] } }) });
  const entryOf = async ({ look }) => (await look()).install.selection.entries.get("a");

  test("is removed from them all", async () => {
    const it = bench();
    await it.save(settings({ remove: ["limit"] }));
    expect(await entryOf(it)).toEqual({ list: ["x", "y"] });
  });

  test.each([
    [["x", "y", "z"], 1],
    [["y", "x"], 2],
  ])("as a list becomes %j", async (list, filesEdited) => {
    const it = bench();
    const { preview } = await it.save(settings({ set: { list } }));
    expect([(await entryOf(it)).list, preview.diffs.length]).toEqual([list, filesEdited]);
  });
});

test("an extra folder brings its own hooks, as previewed, and starts no other", async () => {
  const files = { ...hookFiles("more/new"), ...hookFiles("more/boot-md") };
  const { look, save, running } = workbench({
    files,
    config: internal({ entries: { "command-logger": {} } }),
  });
  expect(previewFolder("~/more", await look()).hooks).toMatchObject([
    { name: "boot-md", remark: expect.stringContaining("shadows") },
    { name: "new", remark: null },
  ]);
  await save({ kind: "all-hooks", extraDirs: ["~/more"] });
  expect(await running()).toEqual(["command-logger", "new"]);
});

describe("each fix mends its problem", () => {
  const ON = internal({ entries: { a: { enabled: true } } });
  const hookMd = (lines) => ({
    ...hookFiles(HOOK),
    [`${HOOK}/HOOK.md`]: `---\r\n# mine\r\n${lines}\r\n---\r\n본문\r\n`,
  });
  // prettier-ignore
  test.each([
    ["events-misplaced", hookMd("events: [command:new]"), ON],
    ["metadata-key", hookMd('metadata: {"moltbot": {"events": ["command"]}}'), ON],
    ["unknown-event", hookFiles(HOOK, { events: ["gateway:start"] }), ON],
    ["plugin-only-event", hookFiles(HOOK, { events: ["message_sent"] }), ON],
    ["duplicate-event", hookFiles(HOOK, { events: ["command", "command:new"] }), ON],
    ["os-spelling", hookFiles(HOOK, { os: [process.platform.toUpperCase()] }), ON],
    ["handler-module-type", { ...hookFiles(HOOK), "package.json": '{"type": "commonjs"}' }, ON],
    ["orphan-entry", hookFiles(HOOK), internal({ entries: { A: { enabled: true } } })],
    ["orphan-entry", hookFiles(HOOK), internal({ entries: { a: {}, reminder: { handler: "x.js" } } })],
    ["entry-ignored", hookFiles(HOOK, { hookKey: "k" }), internal({ entries: { a: { limit: 1 } } })],
    ["not-selected", hookFiles(HOOK), internal({ entries: { "boot-md": { enabled: false } } })],
  ])("%s", async (code, files, config) => {
    const { look, save, running } = workbench({ files, config });
    const problems = async () => look().then((it) => [...it.problems, ...findHook(it, "a").problems]);
    const before = await running();
    const { preview } = await save((await problems()).find((it) => it.code === code).fix.intent);
    expect([await problems(), await running()]).toEqual([[], ["a"]]);
    expect(preview.starts).toEqual(before.includes("a") ? [] : ["a"]);
  });
});

test("a masked secret in a list is never handed to another item", async () => {
  const to = [
    { host: "a", token: "for-a" },
    { host: "b", token: "for-b" },
  ];
  const { plan, save, read } = withEntry({ to });
  await expect(
    plan(settings({ set: { to: [{ host: "b", token: MASK, retry: 2 }, { host: "c" }] } })),
  ).rejects.toThrow(/mask/);
  await save(settings({ set: { to: [{ host: "b", token: MASK }] } }));
  expect(entryIn(read()).to).toEqual([to[1]]);
});

test("a save under the master switch off keeps what that switch will bring back", async () => {
  const { save, running } = workbench({ files: hookFiles(HOOK), config: internal({ enabled: true }) });
  const all = await running();
  await save({ kind: "all-hooks", master: false });
  await save(settings({ set: { limit: 1 } }));
  await save({ kind: "all-hooks", master: true });
  expect(await running()).toEqual(all);
});

test("renaming an entry changes its name and nothing else", async () => {
  const config =
    "{hooks: {internal: {entries: {\n  A: { // why\n    n: 0x10, $include: 'more.json5' },\n}}}}";
  const { save, read } = workbench({
    config,
    files: { ...hookFiles(HOOK), ".openclaw/more.json5": "{token: 'x'}" },
  });
  await save({ kind: "move-entry", from: "A", to: "a" });
  expect(read()).toBe(config.replace("A:", "a:"));
});

test("a first entry among many hooks keeps them all on", async () => {
  const files = Object.assign({}, ...Array.from({ length: 60 }, (_, n) => hookFiles(`${HOOK}${n || ""}`)));
  const { save, running } = workbench({ files, config: internal({ enabled: true }) });
  await save(settings({ set: { limit: 1 } }));
  expect(await running()).toHaveLength(65);
});
