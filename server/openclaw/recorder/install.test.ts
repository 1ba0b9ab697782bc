import { existsSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import JSON5 from "json5";
import { afterAll, describe, expect, test } from "vitest";
import { removeHomes, writeFiles } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { randomInstall } from "@/e2e/support/random-install";
import { workbench } from "@/e2e/support/workbench";
import { PLUGIN_ID } from "@/recorder/openclaw/format";
import { documents } from "@/server/changes/json5/fixtures/layouts";
import { recorderStatus } from "./status";

afterAll(removeHomes);

const numRuns = Number(process.env.PROPERTY_RUNS ?? 12);
const CONFIG = ".openclaw/openclaw.json";
const FOLDER = ".openclaw/hookscope/recorder";
const INSTALL = { kind: "recorder", installed: true };
const UNINSTALL = { kind: "recorder", installed: false };

function bench(layout) {
  const it = workbench(layout);
  return {
    ...it,
    plugins: () => JSON5.parse(it.read()).plugins,
    edit: (from, to) => writeFiles(it.home, { [CONFIG]: it.read().replace(from, to) }),
    forgetHistory: () => rmSync(it.desk.history.dir, { recursive: true }),
    status: async (gateway = null) => recorderStatus((await it.look()).install, gateway),
  };
}

async function expectRoundTrip(layout) {
  const { save, read, look, running, status, forgetHistory, home } = bench(layout);
  const files = [...(await look()).install.config.texts.keys()].map((file) => path.relative(home, file));
  const texts = () => [CONFIG, ...files].map((file) => read(file));
  const [original, hooks] = [texts(), await running()];

  const { preview } = await save(INSTALL);
  expect([preview.starts, preview.stops, preview.restart]).toEqual([[], [], "none"]);
  expect(await running()).toEqual(hooks);
  expect((await status()).state).not.toBe("absent");
  await save({ ...INSTALL, recordText: true });
  forgetHistory();
  await save(UNINSTALL);
  expect(texts()).toEqual(original);
  expect(existsSync(path.join(home, FOLDER))).toBe(false);
}

describe("installing and uninstalling moves no hook and restores every byte, with no history", () => {
  test.concurrent("in tangled installs", () =>
    fc.assert(fc.asyncProperty(randomInstall, expectRoundTrip), { seed: 1, numRuns }),
  );

  test.concurrent.each([true, false])("in generated layouts (strict JSON: %s)", (strict) =>
    fc.assert(
      fc.asyncProperty(documents(strict), (config) => expectRoundTrip({ config })),
      { seed: 2, numRuns },
    ),
  );

  // prettier-ignore
  test.concurrent.each([
    ["no config file", undefined],
    ["empty containers", "{ plugins: { allow: [ ], load: { paths: [ ] }, entries: {\n} } }"],
    ["comments alone", "{\n  plugins: {\n    // 없음\n    load: { paths: [\n // none\n ] },\n  },\n}"],
    ["other plugins, CRLF and a BOM", "\ufeff{\r\n\tplugins: {\r\n\t\tallow: ['a'], // 只有\r\n\t\tload: { paths: ['${HOME}/a'] },\r\n\t\tentries: { a: { enabled: true } }\r\n\t}\r\n}"],
    ["an id that was allowed already", `{ plugins: { allow: ["a", "${PLUGIN_ID}"] } }`],
    ["a leftover entry", `{ plugins: { entries: { "${PLUGIN_ID}": { enabled: false } } } }`],
    ["an included section", '{ plugins: { $include: "./a.json5" } }'],
    ["lists joined from two includes", '{ plugins: { $include: ["./a.json5", "./b.json5"] } }'],
    ["an included list", '{ plugins: { allow: { $include: "./list.json5" } } }'],
    ["an empty include", '{ plugins: { $include: "./empty.json5" } }'],
  ])("with %s", (_, config) =>
    expectRoundTrip({
      config,
      files: {
        ".openclaw/a.json5": "{ allow: ['a'], load: { paths: ['~/a'] } }",
        ".openclaw/b.json5": "{\n  allow: [],\n  load: { paths: ['~/b'] },\n}\n",
        ".openclaw/list.json5": "[\n  'a', // mine\n]\n",
        ".openclaw/empty.json5": "{ }\n",
      },
    }),
  );
});

test("the plugin is written first, for its owner alone, and removed last", async () => {
  const { plan, save, home, plugins, desk, read } = bench({
    config: '{ env: { vars: { KEY: "planted-secret" } }, plugins: { } }',
  });
  const order = async (intent) => (await plan(intent)).edits.map((edit) => path.basename(edit.path));
  expect((await order(INSTALL)).at(-1)).toBe("openclaw.json");

  const { preview, change } = await save(INSTALL);
  expect(plugins()).toEqual({
    load: { paths: [`~/${FOLDER}`] },
    entries: { [PLUGIN_ID]: { enabled: true } },
  });
  expect(preview.diffs.map(({ folded }) => Boolean(folded))).toEqual([true, true, true, true, false]);
  const mode = (name) => statSync(path.join(home, FOLDER, name)).mode & 0o777;
  expect([".", ...readdirSync(path.join(home, FOLDER))].map(mode)).toEqual([
    0o700, 0o600, 0o600, 0o600, 0o600,
  ]);
  expect(read(`${FOLDER}/receipt.json`)).not.toContain("planted");

  expect((await save(INSTALL)).outcome).toBe("unchanged");
  await desk.noticeOutsideChanges();
  expect(desk.history.all().map(({ source }) => source)).toEqual(["cli"]);
  expect((await order(UNINSTALL))[0]).toBe("openclaw.json");
  expect((await order({ kind: "undo", change }))[0]).toBe("openclaw.json");
});

test.each([
  [[], []],
  [[" "], [" "]],
  [["a"], ["a", PLUGIN_ID]],
  [["Hookscope-Recorder"], ["Hookscope-Recorder"]],
])("the allowlist %j becomes %j", async (allow, expected) => {
  const { save, plugins } = bench({ config: { plugins: { allow } } });
  await save(INSTALL);
  expect(plugins().allow).toEqual(expected);
});

describe("after other edits", () => {
  test("only what installing added is removed", async () => {
    const { save, edit, plugins, forgetHistory } = bench({
      config: "{ plugins: { allow: ['a'], load: {} } }",
    });
    await save(INSTALL);
    edit("'a',", "'a', 'b',");
    forgetHistory();
    await save(UNINSTALL);
    expect(plugins()).toEqual({ allow: ["a", "b"], load: {} });
  });

  test("an allowlist is never emptied, which would allow every plugin", async () => {
    const { save, edit, plugins } = bench({ config: "{ plugins: { allow: ['a'] } }" });
    await save(INSTALL);
    edit("'a',", "");
    expect((await save(UNINSTALL)).preview.notes.join()).toContain("would allow every plugin");
    expect(plugins()).toEqual({ allow: [PLUGIN_ID] });
  });

  test("undoing the install takes later choices with it, and can be undone", async () => {
    const { save, read, status } = bench({ config: "{ }\n" });
    const { change } = await save(INSTALL);
    await save({ ...INSTALL, recordText: true });
    const undo = await save({ kind: "undo", change });
    expect([read(), read(`${FOLDER}/index.js`)]).toEqual(["{ }\n", null]);
    await save({ kind: "undo", change: undo.change });
    expect(await status()).toMatchObject({ state: "waiting", recordText: true, outdated: false });
  });

  test("an outdated copy is replaced, and the config stays", async () => {
    const { save, home, read, status } = bench({ config: {} });
    await save({ ...INSTALL, recordText: true });
    const config = read();
    writeFiles(home, { [`${FOLDER}/index.js`]: "export default {};\n" });
    expect(await status()).toMatchObject({ outdated: true, fix: { label: "Update" } });
    expect((await save(INSTALL)).preview).toMatchObject({ title: "Update the recorder", restart: "needed" });
    expect([read(), (await status()).outdated]).toEqual([config, false]);
  });

  test("a deleted folder is reported and put back", async () => {
    const { save, home, status } = bench({ config: {} });
    await save(INSTALL);
    rmSync(path.join(home, FOLDER), { recursive: true });
    const { state, fix } = await status();
    expect(state).toBe("blocked");
    await save(fix.intent);
    expect((await status()).state).toBe("waiting");
  });

  test("the folder is known under another spelling", async () => {
    const { save, home, edit } = bench({ config: {} });
    await save(INSTALL);
    symlinkSync(".openclaw", path.join(home, "link"));
    edit("~/.openclaw", "${HOME}/link");
    expect((await save(INSTALL)).outcome).toBe("unchanged");
  });
});

test.each([
  [{ hooks: { internal: { enabled: false } } }, "master switch is off"],
  [{ plugins: { enabled: false } }, "`plugins.enabled` is false"],
  [{ plugins: { deny: [PLUGIN_ID] } }, "`plugins.deny` lists"],
])("with %j the review warns and the status is blocked", async (config, cause) => {
  const { save, status } = bench({ config });
  expect((await save(INSTALL)).preview.warnings).toEqual([expect.stringContaining(cause)]);
  expect(await status()).toMatchObject({ state: "blocked", reason: expect.stringContaining(cause) });
});

test("the review warns of a broken hook that would block the live load", async () => {
  const files = hookFiles(".openclaw/hooks/bad", {}, "export default (");
  const { plan } = bench({ config: { hooks: { internal: { enabled: true } } }, files });
  expect((await plan(INSTALL)).preview.warnings).toEqual([expect.stringContaining("until `bad` is fixed")]);
});

test("only the gateway's own answer earns `recording`", async () => {
  const { save, status, home, read } = bench({ config: { gateway: { auth: { token: "planted-token" } } } });
  await save(INSTALL);
  writeFiles(home, {
    ".openclaw/hookscope/spool/runs.jsonl": "123",
    ".openclaw/hookscope/spool/runs.jsonl.1": "45",
  });
  const running = { build: read(`${FOLDER}/index.js`), recordText: false, untraced: null, dropped: null };
  const given = (recorder, refusal = null) => status({ recorder, refusal });

  expect(await status()).toMatchObject({ state: "waiting", spool: { bytes: 5 } });
  expect((await given(null)).state).toBe("waiting");
  expect((await given(null, { reason: "no" })).state).toBe("blocked");
  expect((await given({ ...running, untraced: "no map" })).state).toBe("events-only");
  expect(await given({ ...running, dropped: { count: 2, reason: "at planted-token" } })).toMatchObject({
    state: "recording",
    reason: "The recorder sees every event and every handler.",
    dropped: { count: 2, reason: "at ••••••" },
  });
  expect((await given({ ...running, build: "an earlier build" })).reason).toContain("earlier copy");
  expect((await given({ ...running, recordText: true })).reason).toContain("still records message text");
});

test("tracing typed hooks is a choice of its own, whose review says what it records", async () => {
  const { save, status, plugins, read } = bench({ config: {} });
  await save(INSTALL);
  const { preview } = await save({ ...INSTALL, traceTyped: true });
  expect(preview.title).toBe("Trace typed hooks");
  expect(preview.notes.join()).toContain("tool results will not be recorded");
  expect((await save({ ...INSTALL, recordText: true })).preview.notes.join()).toContain("recorded too");
  expect(plugins().entries[PLUGIN_ID].config).toEqual({ traceTyped: true, recordText: true });

  const running = { build: read(`${FOLDER}/index.js`), recordText: true, untraced: null };
  expect((await status({ recorder: running })).reason).toContain("does not trace them");
  const faulty = { ...running, traceTyped: true, typedFault: "No runner." };
  expect((await status({ recorder: faulty })).reason).toContain("Typed hooks are not traced: No runner.");
});
