import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { bundleRecorder } from "../../scripts/bundle-recorder.js";
import { createHome, removeHomes } from "@/e2e/support/home";
import { HookHost } from "@/e2e/support/hook-host";

afterAll(removeHomes);

function hosting(handlers = {}, events?: string[]) {
  const host = new HookHost(Object.entries(handlers).map(([name, handler]) => ({ name, handler, events })));
  onTestFinished(() => host.removeRecorder());
  return host;
}

const throwing = (thrown) => () => {
  throw thrown;
};
const later = () => new Date(Date.now() + 1000);
const hooksOf = (record) => record.runs.map(({ hook }) => hook);

describe("the gateway sees no difference", () => {
  test("in what a handler is given or returns", async () => {
    const promise = Promise.resolve("kept");
    const handlers = { plain: vi.fn(() => 7), promised: () => promise };
    const host = hosting(handlers);
    host.record();
    const event = await host.fire();
    expect(handlers.plain.mock.calls).toEqual([[event]]);
    expect(handlers.plain.mock.calls[0][0]).toBe(event);

    const [plain, promised] = host.handlers.get("command:new");
    expect(plain).not.toBe(handlers.plain);
    expect(plain(event)).toBe(7);
    expect(promised(event)).toBe(promise);
  });

  test("in a thenable, which is awaited once", async () => {
    const then = vi.fn((resolve) => resolve());
    const host = hosting({ lazy: () => ({ then }) });
    host.record();
    await host.fire();
    expect(then).toHaveBeenCalledOnce();
  });

  const hostile = new Proxy({}, { get: throwing(new Error("no")) });
  test.each([
    ["undefined", undefined, "undefined"],
    ["a symbol", Symbol("odd"), "Symbol(odd)"],
    ["an object that cannot be read", hostile, "An object with no message was thrown"],
    [
      "an error with a cause",
      new Error("failed", { cause: new RangeError("far") }),
      "failed → RangeError: far",
    ],
  ])("in throwing %s", async (_, thrown, error) => {
    const host = hosting({ now: throwing(thrown), later: () => Promise.reject(thrown), next: () => {} });
    host.record();
    await host.fire();
    expect(host.errors.map((it) => it === thrown)).toEqual([true, true]);
    expect(host.records()[0].runs).toMatchObject([{ error }, { error }, { outcome: "ok" }]);
  });

  test("when the event cannot be read, which counts as a drop", async () => {
    const handler = vi.fn();
    const host = hosting({ handler });
    const recorder = host.record();
    await host.fire("command:new", new Proxy({}, { ownKeys: throwing(new Error("unreadable")) }));
    expect(handler).toHaveBeenCalledOnce();
    expect(host.errors).toEqual([]);
    expect(recorder.describe().dropped).toEqual({ count: 1, reason: "unreadable" });
  });

  test("when the spool cannot be written, and the loss is told once it can", async () => {
    const handler = vi.fn();
    const host = hosting({ handler });
    const obstacle = path.join(host.stateDir, "hookscope");
    writeFileSync(obstacle, "");
    const recorder = host.record();
    await host.fire();
    await host.fire();
    recorder.flush();
    expect([handler.mock.calls.length, host.errors]).toEqual([2, []]);
    expect(recorder.describe().dropped).toEqual({ count: 2, reason: expect.stringContaining("ENOTDIR") });

    rmSync(obstacle);
    await host.fire();
    expect(host.records()).toMatchObject([{ number: 3 }]);
    expect(host.records("dropped")).toMatchObject([{ count: 2 }]);
  });

  test("once the recorder is removed", async () => {
    const handler = vi.fn();
    const host = hosting({ handler });
    host.record();
    host.removeRecorder();
    await host.fire();
    expect([...host.handlers.get("command:new")]).toEqual([handler]);
    expect(Reflect.ownKeys(host.handlers)).toEqual([]);
    expect(Object.getOwnPropertyDescriptor(host.loader, "generation")).toHaveProperty("writable", true);
    expect([host.records().length, host.records("stop").length]).toEqual([0, 1]);
  });
});

describe("across reloads", () => {
  test("a run keeps the name that it had when it began", async () => {
    let finish;
    const handler = () => new Promise((resolve) => (finish = resolve));
    const host = hosting({ before: handler });
    host.record();
    const firing = host.fire();
    await vi.waitUntil(() => finish);
    host.load([{ name: "after", handler }]);
    host.record();
    finish();
    await firing;
    await vi.waitFor(() => expect(host.records()).toHaveLength(2));
    expect(host.records().map(({ version, runs }) => [version, runs[0].hook, runs[0].outcome])).toEqual([
      [1, "before", "running"],
      [2, "before", "ok"],
    ]);
    expect(host.records("start")).toHaveLength(1);
  });

  test("an error says which load its code is from", async () => {
    const host = hosting({ thrower: throwing("boom") });
    const recorder = host.record();
    onTestFinished(() => vi.useRealTimers());
    const loads = [];
    for (const time of [later(), later().getTime() + 1000]) {
      vi.setSystemTime(time);
      host.load([{ name: "thrower", handler: throwing("boom") }]);
      await host.fire();
      loads.push(recorder.describe().load.time);
    }
    expect(host.records().map(({ runs }) => runs[0].loadedAt)).toEqual(loads);
    expect(loads[1]).toBeGreaterThan(loads[0]);
  });

  test("a doubt that arose while the config was out of reach is settled later", async () => {
    const host = hosting({ off: undefined, on: () => {} });
    const appliedConfig = vi.fn(throwing(new Error("The plugin is being replaced.")));
    const recorder = host.record({ appliedConfig });
    expect(recorder.describe().load.handlers).toMatchObject([{ hook: null, candidates: ["off", "on"] }]);
    appliedConfig.mockReturnValue({ hooks: { internal: { entries: { off: { enabled: false } } } } });
    expect(recorder.describe().load.handlers).toMatchObject([{ hook: "on" }]);
  });

  test("a handler that other code registered has no name", async () => {
    const host = hosting({ known: () => {} });
    host.record();
    host.handlers.get("command:new").unshift(() => {});
    await host.fire();
    expect(hooksOf(host.records()[0])).toEqual([null, "known"]);
  });
});

describe("it falls back to events alone, and says why,", () => {
  const key = Symbol.for("openclaw.internalHookHandlers");
  const reshape = (host) => (host.loader.generation = { registrations: [{ on: "command" }] });
  const bypass = (host) => Object.setPrototypeOf(host.handlers.get("command:new"), Array.prototype);
  const replaceListener = (host, recorder) => {
    for (const entry of host.plugins.activeRegistry.legacyInternalHooks)
      entry.handler = (event) => recorder.hear({ ...event });
  };

  test.each([
    ["a symbol is gone", (host) => delete host.scope[key], () => {}, "keeps its handlers"],
    ["a reload has another shape", () => {}, reshape, "lists its loaded hooks"],
    ["the dispatcher gets round the folders' wrappers", () => {}, bypass, "calls its handlers"],
    ["the dispatcher gets round the plugins' wrappers", () => {}, replaceListener, "calls its handlers"],
  ])("when %s", async (_, beforeStart, afterStart, reason) => {
    const handler = vi.fn();
    const host = hosting({ handler });
    beforeStart(host);
    const recorder = host.record();
    afterStart(host, recorder);
    await host.fire("command:new", { senderId: "1" }, later());
    recorder.flush();
    await host.fire("command:new", { senderId: "2" }, later());

    expect(handler).toHaveBeenCalledTimes(2);
    expect(host.records().map(({ context, runs }) => [context.senderId, runs])).toEqual([
      ["1", undefined],
      ["2", undefined],
    ]);
    expect(recorder.describe()).toMatchObject({ untraced: expect.stringContaining(reason), load: null });
    expect(host.records("untraced")).toHaveLength(1);
  });
});

test("a bootstrap fault is laid on the handler that made it", async () => {
  const host = hosting(
    {
      careless: ({ context }) => context.bootstrapFiles.push({ name: "X.md", content: "x" }, null),
      innocent: ({ context }) => context.bootstrapFiles.shift(),
      wrecker: ({ context }) => (context.bootstrapFiles = "none"),
    },
    ["agent:bootstrap"],
  );
  host.record();
  await host.fire("agent:bootstrap", { bootstrapFiles: [{ name: "A.md", path: "/A.md", content: "a" }] });
  expect(host.records()[0].runs.map(({ files }) => files)).toEqual([
    { added: [], removed: [], malformed: ['X.md has no "path".', "A record is null, not an object."] },
    { added: [], removed: ["/A.md"], malformed: [] },
    { added: [], removed: [], malformed: ['"bootstrapFiles" is not an array.'] },
  ]);
});

test("the bundle writes what it holds at exit, and leaves V8's fast spread on", async () => {
  const home = createHome({
    "gateway.mjs": `import plugin from "./plugin/index.js";
      const handlers = new Map([["command", [() => new Promise(() => {})]]]);
      globalThis[Symbol.for("openclaw.internalHookHandlers")] = handlers;
      globalThis[Symbol.for("openclaw.loadedInternalHookRegistrations")] = { generation: { registrations: [] } };
      globalThis[Symbol.for("openclaw.pluginRegistryState")] = { activeRegistry: null };
      const registerService = (service) => service.start({ stateDir: ".", config: {} });
      plugin.register({ registerHook() {}, registerGatewayMethod() {}, registerService });
      for (const handler of handlers.get("command")) handler({ type: "command", action: "new" });
      console.log(%ArrayIteratorProtector());
      process.exit();`,
  });
  await bundleRecorder(path.join(home, "plugin"));
  const printed = execFileSync(process.execPath, ["--allow-natives-syntax", "gateway.mjs"], { cwd: home });
  expect(String(printed)).toBe("true\n");
  const lines = readFileSync(path.join(home, "hookscope/spool/runs.jsonl"), "utf8").trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { type: "start" },
    { event: "command:new", runs: [{ outcome: "running" }] },
    { type: "stop" },
  ]);
});

test("on an older release, which drops the plugin's listener, each event is still recorded once", async () => {
  const handler = vi.fn();
  const host = hosting({ handler }, ["command"]);
  const older = { activeRegistry: { hooks: [], typedHooks: [] } };
  host.scope[Symbol.for("openclaw.pluginRegistryState")] = older;
  expect(host.record().describe().untraced).toContain("This release");
  await host.fire();
  host.plugins.activeRegistry.legacyInternalHooks = [];
  await host.fire("message:sent");
  expect(host.records().map(({ event }) => event)).toEqual(["command:new", "message:sent"]);
  expect(handler).toHaveBeenCalledOnce();
  host.removeRecorder();
  expect([...host.handlers]).toEqual([["command", [handler]]]);
});
