import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, renameSync, statSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { PLUGIN_ID, STATE_METHOD } from "@/recorder/openclaw/format";
import { recorderStateReply } from "@/server/openclaw/recorder/state";
import { bundleRecorder } from "../scripts/bundle-recorder.js";
import { startGateway } from "./support/gateway";
import { createHome, removeHomes, writeFiles } from "./support/home";
import { hookFiles } from "./support/layout";
import { realOpenClaw } from "./support/programs";
import { SPOOL } from "./support/spool";

const SECRET = "hunter2-in-a-hook-entry";
const PRIVATE_WORDS = "the vault code is marmalade";
const SESSION = "agent:main:recorded";

// Hooks keep their own record, against which the recorder's is checked.
const NOTE = `const note = (file, ...what) => process.getBuiltinModule("fs")
  .appendFileSync(process.env.HOME + "/" + file, JSON.stringify(what) + "\\n");`;
const WITNESS = `function (event) {
  note("calls", arguments.length, typeof this, Object.keys(event), Object.keys(event.context), event.messages);
  event.messages.push("reply " + event.messages.length);
}`;
const TWIN = `${NOTE} note("imports", import.meta.url); export default ${WITNESS}`;
const FROM_HELPER = 'export { default } from "../../../helper.mjs";';

const hook = (name, event, code, more = {}) =>
  hookFiles(`.openclaw/hooks/${name}`, { events: [event], ...more }, code);
const HOOKS = {
  ...hook("shared-a", "command:reset", FROM_HELPER),
  ...hook("shared-b", "command:reset", FROM_HELPER),
  // Enabled but never loaded, so that position alone cannot name its neighbours.
  ...hook("starved", "command:reset", TWIN, { requires: { bins: ["no-such-program"] } }),
  ...hook(
    "thrower",
    "command:reset",
    `export default async ({ context }) => {
      throw new TypeError("refused " + context.cfg.hooks.internal.entries.thrower.env.API);
    };`,
  ),
  ...hook("twin-a", "command:reset", TWIN),
  ...hook("twin-b", "command:reset", TWIN),
  ...hook(
    "waiter",
    "command:new",
    `import { existsSync } from "node:fs";
    import { setTimeout } from "node:timers/promises";
    export default async () => { while (!existsSync(process.env.HOME + "/go")) await setTimeout(20); };`,
  ),
  ...hook(
    "editor",
    "agent:bootstrap",
    `export default ({ context }) => {
      context.bootstrapFiles = context.bootstrapFiles.filter(({ name }) => name !== "AGENTS.md");
      context.bootstrapFiles.push({ name: "A.md", path: "/a.md", content: "a" }, { name: "B.md", content: "b" });
    };`,
  ),
};
const NEIGHBOUR = {
  "neighbour/package.json": JSON.stringify({
    name: "neighbour",
    type: "module",
    openclaw: { extensions: ["./index.js"] },
  }),
  "neighbour/openclaw.plugin.json": JSON.stringify({
    id: "neighbour",
    activation: { onStartup: true },
    configSchema: { type: "object" },
  }),
  "neighbour/index.js": `${NOTE} export default {
    id: "neighbour",
    register: (api) => api.registerHook("command:reset", ${WITNESS}, { name: "in-code" }),
  };`,
};
const ON_RESET = ["shared-a", "shared-b", "thrower", "twin-a", "twin-b", "in-code"];

function hooksFile(...disabled) {
  const names = [...new Set(Object.keys(HOOKS).map((file) => path.basename(path.dirname(file))))];
  const entries = Object.fromEntries(names.map((name) => [name, { enabled: !disabled.includes(name) }]));
  return JSON.stringify({ internal: { entries: { ...entries, thrower: { env: { API: SECRET } } } } });
}

function pluginsFile(recorder) {
  const entries = { neighbour: { enabled: true, config: { key: SECRET } }, [PLUGIN_ID]: recorder };
  return JSON.stringify({ load: { paths: ["~/neighbour", "~/recorder"] }, entries });
}

// One gateway serves these in order, each from the state that the last one left.
describe.skipIf(!realOpenClaw())("the recorder in the real gateway", () => {
  let gateway, seenWithRecorder;

  const eventually = (check) => vi.waitFor(check, { timeout: 120_000 });
  const at = (file) => path.join(gateway.home, file);
  const read = (file) => (existsSync(at(file)) ? readFileSync(at(file), "utf8") : "");
  const linesOf = (file) =>
    read(file)
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const recordsOf = (event) => linesOf(SPOOL).filter((record) => record.event === event);
  const notices = () => linesOf(SPOOL).flatMap(({ type }) => (/event|load/.test(type) ? [] : [type]));
  const logged = (pattern) => read("gateway.log").match(pattern) ?? [];
  const state = async () => recorderStateReply.parse(await gateway.call(STATE_METHOD));
  const hooksOf = ({ runs }) => runs.map((run) => run.hook);

  async function reload(file, text) {
    const applied = () => logged(/config hot reload applied/g).length;
    const before = applied();
    writeFiles(gateway.home, { staged: text });
    renameSync(at("staged"), at(`.openclaw/${file}`));
    await eventually(() => expect(applied()).toBeGreaterThan(before));
  }

  /** What the hooks and the gateway's log make of one `command:reset`. */
  async function reset() {
    const errors = () => logged(/Hook error \[command:reset\][^"]*/g);
    const before = errors().length;
    writeFiles(gateway.home, { calls: "" });
    await gateway.call("sessions.reset", { key: SESSION, reason: "reset" });
    await eventually(() => expect(errors().length).toBeGreaterThan(before));
    return { calls: linesOf("calls"), error: errors().at(-1) };
  }

  async function recordOf(event, cause) {
    const since = Date.now();
    await cause();
    return eventually(() => {
      const record = recordsOf(event).findLast(({ time }) => time >= since);
      expect(record?.runs.every(({ outcome }) => outcome !== "running")).toBe(true);
      return record;
    });
  }

  const chat = () =>
    gateway.call("chat.send", { sessionKey: SESSION, message: PRIVATE_WORDS, idempotencyKey: randomUUID() });

  beforeAll(async () => {
    const home = createHome({
      ...HOOKS,
      ...NEIGHBOUR,
      "helper.mjs": TWIN,
      ".openclaw/hooks.json5": hooksFile(),
      ".openclaw/plugins.json5": pluginsFile({ enabled: true }),
    });
    await bundleRecorder(path.join(home, "recorder"));
    const config = { hooks: { $include: "./hooks.json5" }, plugins: { $include: "./plugins.json5" } };
    gateway = await startGateway({ home, config });
    await eventually(() => expect(recordsOf("gateway:startup")).toHaveLength(1));
  });

  afterAll(async () => {
    await gateway?.stop();
    removeHomes();
  });

  test("it records an event that nothing listens to, and says what the gateway holds", async () => {
    expect(recordsOf("gateway:startup")[0]).toMatchObject({
      runs: [],
      omitted: { cfg: { why: "never" }, deps: { why: "never" } },
    });
    const { load, ...rest } = await state();
    expect(rest).toMatchObject({ untraced: null, dropped: null, recordText: false });
    expect(load.handlers.map(({ hook }) => hook).sort()).toEqual([...ON_RESET, "editor", "waiter"].sort());
  });

  test("twins, hooks that share a helper's function and a plugin's hook are each named", async () => {
    const record = await recordOf("command:reset", reset);
    expect(record.runs).toMatchObject([
      { hook: "shared-a", outcome: "ok", messages: ["reply 0"] },
      { hook: "shared-b", outcome: "ok", messages: ["reply 1"] },
      {
        hook: "thrower",
        outcome: "error",
        error: "TypeError: refused ••••••",
        stack: expect.stringMatching(/thrower\/handler\.js\S*:2:/),
      },
      { hook: "twin-a", outcome: "ok", messages: ["reply 2"] },
      { hook: "twin-b", outcome: "ok", messages: ["reply 3"] },
      { hook: "in-code", plugin: "neighbour", outcome: "ok", messages: ["reply 4"] },
    ]);
  });

  test("a handler that has not returned is written as running, and again when it has", async () => {
    const resetting = gateway.call("sessions.reset", { key: SESSION, reason: "new" });
    await eventually(() => expect(recordsOf("command:new")).toHaveLength(1));
    writeFiles(gateway.home, { go: "" });
    await resetting;
    await eventually(() => expect(recordsOf("command:new")).toHaveLength(2));
    const [first, second] = recordsOf("command:new");
    expect(first).toMatchObject({ version: 1, runs: [{ hook: "waiter", outcome: "running" }] });
    expect(second).toMatchObject({ number: first.number, version: 2, runs: [{ outcome: "ok" }] });
  });

  test("a turn leaves its bootstrap edits and the length of its text, and no secret", async () => {
    const { runs } = await recordOf("agent:bootstrap", chat);
    expect(runs[0].files).toEqual({
      added: ["/a.md"],
      removed: [at(".openclaw/workspace/AGENTS.md")],
      malformed: ['B.md has no "path".'],
    });
    await eventually(() => expect(gateway.modelRequests().join()).toContain(PRIVATE_WORDS));
    expect(recordsOf("message:received")).toMatchObject([
      { omitted: { content: { why: "text", length: PRIVATE_WORDS.length } } },
    ]);
    for (const hidden of [SECRET, gateway.token, PRIVATE_WORDS]) expect(read(SPOOL)).not.toContain(hidden);
    expect(statSync(at(SPOOL)).mode & 0o777).toBe(0o600);
  });

  test("a disabled hook stops, and those that remain keep their names", async () => {
    await reload("hooks.json5", hooksFile("shared-a", "twin-a"));
    const record = await recordOf("command:reset", reset);
    expect(hooksOf(record)).toEqual(["shared-b", "thrower", "twin-b", "in-code"]);
    expect(linesOf("calls")).toHaveLength(3);
  });

  test("opting in to text replaces the plugin, and each event is still recorded once", async () => {
    await reload("plugins.json5", pluginsFile({ enabled: true, config: { recordText: true } }));
    await eventually(async () => expect(await state()).toMatchObject({ recordText: true, untraced: null }));
    const record = await recordOf("command:reset", async () => (seenWithRecorder = await reset()));
    expect(hooksOf(record)).toEqual(["shared-b", "thrower", "twin-b", "in-code"]);
    expect(new Set(recordsOf("command:reset").map(({ number }) => number)).size).toBe(3);
    expect(notices()).toEqual(["start"]);
    expect((await recordOf("message:received", chat)).context.content).toBe(PRIVATE_WORDS);
    await eventually(() => expect(gateway.modelRequests().length).toBeGreaterThan(1));
  });

  test("without it, hooks get the same calls and the log the same error, and no module ran twice", async () => {
    await reload("plugins.json5", pluginsFile({ enabled: false }));
    await eventually(() => expect(notices()).toEqual(["start", "stop"]));
    const recorded = recordsOf("command:reset").length;
    expect(await reset()).toEqual(seenWithRecorder);
    expect(seenWithRecorder.calls).toHaveLength(3);

    await gateway.stop();
    expect(recordsOf("command:reset")).toHaveLength(recorded);
    expect(linesOf("imports").map(([url]) => path.relative(gateway.home, new URL(url).pathname))).toEqual([
      "helper.mjs",
      ".openclaw/hooks/twin-a/handler.js",
      ".openclaw/hooks/twin-b/handler.js",
    ]);
  });
});
