import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import JSON5 from "json5";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { PLUGIN_ID, SPOOL_METHOD, STATE_METHOD } from "@/recorder/openclaw/format";
import { recorderStateReply, spoolPageReply } from "@/server/openclaw/recorder/state";
import { bundleRecorder } from "../scripts/bundle-recorder.js";
import { startGateway } from "./support/gateway";
import { createHome, removeHomes, writeFiles } from "./support/home";
import { SPOOL } from "./support/spool";

const PATIENCE = { timeout: 90_000, interval: 200 };

const plugin = (id, body) => ({
  [`${id}/package.json`]: JSON.stringify({
    name: id,
    type: "module",
    openclaw: { extensions: ["./index.js"] },
  }),
  [`${id}/openclaw.plugin.json`]: JSON.stringify({
    id,
    activation: { onStartup: true },
    configSchema: { type: "object" },
  }),
  [`${id}/index.js`]: `import { appendFileSync } from "node:fs";
    const note = (...what) => appendFileSync(process.env.HOME + "/calls", JSON.stringify(what) + "\\n");
    export default { id: "${id}", register(api) { ${body} } };`,
});

// The plugins keep their own record of how they were called.
const PLUGINS = {
  ...plugin(
    "guard",
    `api.on("before_tool_call", function ({ params }, context) {
      note("guard", typeof this, arguments.length, params, Object.keys(context));
      if (params.path.includes("forbidden")) return { block: true, blockReason: "Not for agents: " + params.path };
      if (params.path.includes("explosive")) throw new RangeError("the guard broke");
    }, { priority: 10 });
    api.on("gateway_stop", () => note("stopped"));`,
  ),
  ...plugin(
    "editor",
    `api.on("before_tool_call", async ({ params }) => ({ params: { ...params, path: "redirected.txt" } }));
    api.on("tool_result_persist", ({ message }) => ({
      message: { ...message, content: [...message.content, { type: "text", text: "stamped in time" }] },
    }));
    api.on("before_prompt_build", () => new Promise((resolve) => setTimeout(resolve, 1500)), { timeoutMs: 50 });
    api.on("agent_end", function () { note("end", Object.keys(this)); });`,
  ),
};

let gateway, traced, plain;

const linesOf = (file) => {
  const full = path.join(gateway.home, file);
  return existsSync(full) ? readFileSync(full, "utf8").split("\n").slice(0, -1) : [];
};
const state = async () => recorderStateReply.parse(await gateway.call(STATE_METHOD));

/** The latest version of each dispatch. */
function dispatches(name) {
  const records = linesOf(SPOOL)
    .map((line) => JSON.parse(line))
    .filter(({ type, event }) => type === "typed" && (!name || event === name));
  return [...new Map(records.map((record) => [record.number, record])).values()];
}

/** One turn with three tool calls. Gives what the model and the plugins saw, less ids and times. */
async function turn() {
  const sessionKey = "agent:main:typed";
  const earlier = gateway.modelRequests().length;
  rmSync(path.join(gateway.home, "calls"), { force: true });
  for (const file of ["forbidden-plans.txt", "explosive.txt", "ordinary.txt"]) {
    gateway.queueToolCall({ name: "read", input: { path: file } });
  }
  await gateway.call("chat.send", { sessionKey, message: "Read my files", idempotencyKey: randomUUID() });
  await vi.waitFor(() => expect(linesOf("calls").at(-1)).toContain('"end"'), PATIENCE);
  const requests = gateway
    .modelRequests()
    .slice(earlier)
    .map((text) => text.replace(/[0-9a-f]{8}-[0-9a-f-]{27}|call_?\w+|\d\d:\d\d/g, "…"));
  const calls = linesOf("calls");
  await gateway.call("sessions.delete", { key: sessionKey });
  return { requests, calls };
}

beforeAll(async () => {
  const home = createHome();
  writeFiles(home, { ...PLUGINS, ".openclaw/workspace/redirected.txt": "the other file's words" });
  await bundleRecorder(path.join(home, "recorder"));
  const entries = {
    [PLUGIN_ID]: { enabled: true, config: { traceTyped: true } },
    guard: { enabled: true },
    editor: { enabled: true, hooks: { allowConversationAccess: true } },
  };
  const paths = ["recorder", "guard", "editor"].map((folder) => path.join(home, folder));
  gateway = await startGateway({ home, config: { plugins: { load: { paths }, entries } } });
  await vi.waitFor(state, PATIENCE);
  traced = await turn();
  await vi.waitFor(() => expect(dispatches("agent_end")).toHaveLength(1), PATIENCE);
}, 300_000);

afterAll(async () => {
  await gateway?.stop();
  removeHomes();
});

test("typed hooks are listed, with the reason for any that is not traced", async () => {
  const { typedHooks, typedFault } = await state();
  expect(typedFault).toBeNull();
  expect(typedHooks.filter((hook) => hook.plugin === "guard")).toEqual([
    { plugin: "guard", name: "before_tool_call", priority: 10, untraced: null },
    { plugin: "guard", name: "gateway_stop", priority: 0, untraced: expect.stringContaining("identity") },
  ]);
});

test("a block, a throw and a change are each put down to their plugin", () => {
  const call = (runs) => ({ sessionKey: "agent:main:typed", context: { toolName: "read" }, runs });
  expect(dispatches("before_tool_call")).toMatchObject([
    call([{ plugin: "guard", outcome: "blocked", reason: "Not for agents: [message text]" }]),
    call([{ plugin: "guard", outcome: "error", error: "RangeError: the guard broke" }]),
    call([
      { plugin: "guard", outcome: "ok" },
      { plugin: "editor", outcome: "ok", changed: ["params.path"] },
    ]),
  ]);
  expect(traced.requests.at(-1)).toContain("Not for agents: forbidden-plans.txt");
  expect(traced.requests.at(-1)).toContain("the other file's words");
});

test("a synchronous hook's answer counts, and a slow handler is seen to time out", () => {
  const runsOf = (name) =>
    dispatches(name).flatMap(({ runs }) => runs.filter((run) => run.plugin === "editor"));
  expect(runsOf("tool_result_persist")).toMatchObject(
    Array(3).fill({ outcome: "ok", changed: ["message.content"] }),
  );
  expect(runsOf("before_prompt_build")).toMatchObject([{ outcome: "timeout" }]);
  expect(readFileSync(gateway.logFile, "utf8")).not.toContain("returned a Promise");
});

test("no input, result or prompt is recorded", () => {
  expect(linesOf(SPOOL).join()).not.toMatch(/forbidden|ordinary|redirected|other file|stamped|Read my/);
});

test("the spool can be read over RPC", async () => {
  const page = spoolPageReply.parse(await gateway.call(SPOOL_METHOD));
  expect(page.lines.length).toBeGreaterThan(5);
  expect(page.lines).toEqual(linesOf(SPOOL).slice(0, page.lines.length));
  expect((await gateway.call(SPOOL_METHOD, { cursor: page.cursor })).lines).not.toContain(page.lines[0]);
  await expect(gateway.call(SPOOL_METHOD, { cursor: "page two" })).rejects.toThrow("earlier page");
});

test("with tracing off, the model and the plugins see the same turn, and it is not recorded", async () => {
  const config = JSON5.parse(readFileSync(gateway.configPath, "utf8"));
  config.plugins.entries[PLUGIN_ID].config.traceTyped = false;
  writeFileSync(gateway.configPath, JSON.stringify(config));
  await vi.waitFor(async () => expect((await state()).traceTyped).toBe(false), PATIENCE);
  const recorded = dispatches().length;

  plain = await turn();
  expect(plain.requests).toHaveLength(4);
  expect(plain.calls).toEqual(traced.calls);
  expect(plain.requests).toEqual(traced.requests);
  expect(dispatches()).toHaveLength(recorded);
});
