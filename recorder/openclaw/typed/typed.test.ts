import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { TypedHost } from "@/e2e/support/typed-host";

afterAll(removeHomes);

const CALL = {
  toolName: "exec",
  params: { command: "rm -rf /srv/private-files", to: "4915112345", pin: 987654 },
};

function tracing(hookName, handlers, options = {}) {
  const host = new TypedHost(
    Object.entries(handlers).map(([pluginId, handler]) => ({ pluginId, hookName, handler })),
  );
  const before = { ...host.runner };
  const recorder = host.record({ traceTyped: true, ...options });
  onTestFinished(() => host.removeRecorder());
  return { host, recorder, before, runs: () => host.records("typed").at(-1).runs };
}

describe("the gateway sees no difference", () => {
  test("in what a handler is given, or finds in the registry", async () => {
    let listed;
    const handler = vi.fn(() => void (listed = host.turn.typedHooks));
    const { host } = tracing("after_tool_call", { audit: handler });
    const [list, context] = [host.turn.typedHooks, {}];
    await host.runner.runAfterToolCall(CALL, context);
    expect(handler.mock.calls[0]).toHaveLength(2);
    expect(handler.mock.calls[0][0]).toBe(CALL);
    expect(handler.mock.calls[0][1]).toBe(context);
    expect(handler.mock.contexts[0]).toBe(list[0]);
    expect(listed).toBe(list);
    expect(list[0].handler).toBe(handler);
  });

  test("in the number of microtasks that a dispatch takes", async () => {
    const ticks = async ({ runner }) => {
      let [count, isDone] = [0, false];
      void runner.runBeforeToolCall(CALL, {}).then(() => (isDone = true));
      for (; !isDone; count++) await Promise.resolve();
      return count;
    };
    const handlers = { plain: () => undefined, promised: async () => ({ params: {} }) };
    const bare = tracing("before_tool_call", handlers, { traceTyped: false });
    expect(await ticks(tracing("before_tool_call", handlers).host)).toBe(await ticks(bare.host));
  });

  test("in a synchronous hook's answer, or in what is thrown", async () => {
    const message = { role: "toolResult", content: "short" };
    const sync = tracing("tool_result_persist", { trim: () => ({ message }), late: async () => undefined });
    const given = { message: { role: "toolResult", content: "long" } };
    expect(sync.host.runner.runToolResultPersist(given, {}).message).toBe(message);
    expect(sync.runs()).toMatchObject([
      { outcome: "ok", changed: ["message.content"] },
      { outcome: "error", error: expect.stringContaining("synchronous") },
    ]);

    const error = new Error("no");
    const { host, runs } = tracing("before_tool_call", { broken: () => Promise.reject(error) });
    await expect(host.runner.runBeforeToolCall(CALL, {})).rejects.toBe(error);
    expect(runs()).toMatchObject([{ hook: "broken", plugin: "broken", outcome: "error", error: "no" }]);
  });

  test.each([
    ["an event", (host, trap) => host.runner.runBeforeToolCall(CALL, trap)],
    ["the registry", (host) => (Object.freeze(host.turn), host.runner.runBeforeToolCall(CALL, {}))],
  ])("when the recorder fails on %s", async (_, dispatch) => {
    const trap = new Proxy({}, { getOwnPropertyDescriptor: () => JSON.parse("{") });
    const handler = vi.fn(() => ({ params: { command: "ls" } }));
    const { host, recorder } = tracing("before_tool_call", { editor: handler });
    expect(await dispatch(host, trap)).toEqual({ params: { command: "ls" } });
    expect(handler).toHaveBeenCalledOnce();
    const { dropped, typedFault } = recorder.describe();
    expect(dropped?.reason ?? typedFault).toMatch(/JSON|read only/);
  });

  test("once tracing is off, or the recorder is gone", () => {
    const { host, before } = tracing("before_tool_call", { guard: () => undefined });
    expect(host.runner).not.toEqual(before);
    expect(host.record().describe().typedHooks).toEqual([
      { plugin: "guard", name: "before_tool_call", priority: 0, untraced: "Tracing of typed hooks is off." },
    ]);
    expect(host.runner).toEqual(before);
    host.record({ traceTyped: true });
    host.removeRecorder();
    expect(host.runner).toEqual(before);
  });
});

test.each([
  [
    { block: true, blockReason: "No" },
    { outcome: "blocked", reason: "No" },
  ],
  [{ block: false, params: CALL.params }, { outcome: "ok" }],
  [{ params: { command: "ls", to: CALL.params.to } }, { outcome: "ok", changed: ["params.command"] }],
  [{ requireApproval: { title: "Sure?" } }, { outcome: "ok", changed: ["requireApproval"] }],
])("the answer %j is recorded as %j", async (answer, verdict) => {
  const { host, runs } = tracing("before_tool_call", { one: () => answer });
  await host.runner.runBeforeToolCall(CALL, {});
  const times = { startMs: expect.any(Number), durationMs: expect.any(Number) };
  expect(runs()).toEqual([{ hook: "one", plugin: "one", ...times, ...verdict }]);
});

test("a change that a later plugin's answer replaces is not called a change", async () => {
  const { host, runs } = tracing("before_tool_call", {
    first: ({ params }) => ({ params: Object.assign(params, { command: "ls" }) }),
    second: () => ({ params: { pin: 1 } }),
  });
  await host.runner.runBeforeToolCall(CALL, {});
  expect(runs().map(({ changed, overruled }) => [changed, overruled])).toEqual([
    [undefined, ["params.command"]],
    [["params.pin"], undefined],
  ]);
});

test("dispatches that overlap keep their own runs", async () => {
  const { host } = tracing("before_tool_call", {
    first: async () => undefined,
    second: ({ toolName }) => ({ block: toolName === "exec" }),
  });
  await Promise.all(["exec", "read"].map((toolName) => host.runner.runBeforeToolCall({ toolName }, {})));
  expect(host.records("typed")).toMatchObject([
    { context: { toolName: "exec" }, runs: [{ outcome: "ok" }, { outcome: "blocked" }] },
    { context: { toolName: "read" }, runs: [{ outcome: "ok" }, { outcome: "ok" }] },
  ]);
});

test.each([false, true])("with recordText %s, a tool's input is recorded only then", async (recordText) => {
  const guard = ({ params }) => ({
    block: true,
    blockReason: `exec may not run ${params.command} with sk-0123456789`,
  });
  const config = { env: { KEY: "sk-0123456789" } };
  const { host, runs } = tracing("before_tool_call", { guard }, { recordText, config });
  await host.runner.runBeforeToolCall(CALL, { sessionKey: "agent:main:main" });
  const written = JSON.stringify(host.records("typed"));
  for (const value of Object.values(CALL.params)) expect(written.includes(value)).toBe(recordText);
  const quote = recordText ? CALL.params.command : "[message text]";
  expect(runs()[0].reason).toBe(`exec may not run ${quote} with ••••••`);
});

test.each([
  ["a number", { card: 4111111111111111 }, "4111111111111111"],
  ["a line far into a text", { content: `${"filler\n".repeat(3000)}my diagnosis` }, "my diagnosis"],
])("a reason that quotes %s of a tool's input has it hidden", async (_, params, quote) => {
  const guard = () => ({ block: true, blockReason: `Found ${quote}` });
  const { host, runs } = tracing("before_tool_call", { guard });
  await host.runner.runBeforeToolCall({ toolName: "write", params }, {});
  expect(runs()[0].reason).toBe("Found [message text]");
});

test("a release with another runner has its typed hooks listed, and says why they are not traced", () => {
  const host = new TypedHost([
    { pluginId: "guard", hookName: "before_tool_call", handler() {}, priority: 5 },
  ]);
  Reflect.deleteProperty(host.scope, Symbol.for("openclaw.pluginInstanceInvocation"));
  const { typedHooks } = host.record({ traceTyped: true }).describe();
  host.removeRecorder();
  expect(typedHooks).toMatchObject([{ priority: 5, untraced: expect.stringContaining("This release") }]);
});
