import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { startReceiver } from "@/e2e/support/otlp-receiver";
import {
  again,
  allRows,
  open,
  run,
  scratch,
  sighting,
  sightingLog,
  T0,
  traced,
} from "@/server/timeline/fixtures/support";
import { REACH_MS } from "@/server/timeline/group";
import { CLAIM_MS, QUIET_MS, RUNNING_MS } from "@/server/timeline/outbox";
import { Courier } from "./courier";
import { connectReceiver } from "./receiver";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

const ok = (hook) => ({ ...run(hook, "ok"), durationMs: 4 });
const many = (amount) =>
  Array.from({ length: amount }, (_, index) => traced(index, [], { event: `e${index}` }));

/** A console whose history is written at T0. `drain(ms)` exports all that is due that long afterwards. */
async function start({ dataDir = scratch(), since = T0, protocol = "http/json" } = {}) {
  vi.useFakeTimers({ toFake: ["Date"], now: T0 });
  const receiver = await startReceiver();
  onTestFinished(() => receiver.close());
  const timeline = await open(dataDir);
  const outbox = await timeline.outbox(since);
  const courier = new Courier(
    connectReceiver({ url: `${receiver.url}/v1/traces`, protocol }),
    () => undefined,
  );
  courier.queues.add({ outbox, program: "openclaw" });
  async function drain(ms = QUIET_MS) {
    while (await courier.round(T0 + ms));
    return receiver.spans.filter((span) => !span.parentSpanId).map(({ name }) => name);
  }
  return { dataDir, receiver, timeline, outbox, delivery: courier.delivery, drain };
}

test("an event is one trace with a span for each run, at its real times", async () => {
  vi.stubEnv("OTEL_SERVICE_NAME", "fleet");
  vi.stubEnv("OTEL_RESOURCE_ATTRIBUTES", "site=seoul");
  vi.stubEnv("OTEL_EXPORTER_OTLP_HEADERS", "authorization=Bearer%20key");
  const { timeline, receiver, drain } = await start();
  const threw = { ...run("notify", "error", "실패"), startMs: 4, durationMs: 2.5, stack: "at handler" };
  const runs = [ok("audit"), threw, run("guard", "blocked"), run("memory", "expected")];
  await timeline.record(traced(0, runs, { context: { count: 2, nested: { a: 1 } } }));
  await timeline.record(sighting(1, { kind: "test", runs: [ok("audit")] }));
  await timeline.record(sighting(2, { kind: "notice", event: "config reload" }));
  expect(await drain(REACH_MS)).toEqual(["command:new"]);

  const { spans, requests } = receiver;
  const root = spans.at(-1);
  const offset = (nanos) => Number(BigInt(nanos) - BigInt(T0) * 1_000_000n) / 1e6;
  expect(
    spans.map((it) => [
      it.name,
      offset(it.startTimeUnixNano),
      offset(it.endTimeUnixNano),
      it.status.code,
      it.attributes["hookscope.run.observed"],
    ]),
  ).toEqual([
    ["audit", 0, 4, 0, true],
    ["notify", 4, 6.5, 2, true],
    ["guard", 0, 0, 0, true],
    ["memory (not observed)", 0, 0, 0, false],
    ["command:new", 0, 6.5, 2, undefined],
  ]);
  for (const span of spans.slice(0, -1))
    expect(span).toMatchObject({ traceId: root.traceId, parentSpanId: root.spanId });
  expect(new Set(spans.map(({ spanId }) => spanId)).size).toBe(5);
  expect(spans[1]).toMatchObject({ status: { message: "실패" }, events: [{ name: "exception" }] });
  expect(root).toMatchObject({
    resource: { "service.name": "fleet", site: "seoul" },
    attributes: { "session.id": "a", "hookscope.context.count": 2, "hookscope.context.nested": '{"a":1}' },
  });
  expect(requests[0].headers.authorization).toBe("Bearer key");
});

test("a typed hook is a trace with a span for each plugin, and what each did", async () => {
  const { timeline, receiver, drain } = await start();
  const runs = [
    { ...ok("first"), plugin: "first", overruled: ["params.path"] },
    { ...ok("second"), plugin: "second", changed: ["params.command"] },
    { ...run("guard", "blocked"), plugin: "guard", reason: "Not here" },
  ];
  const call = { kind: "typed", event: "before_tool_call", context: { toolName: "exec" } };
  await timeline.record(traced(0, runs, call));
  expect(await drain()).toEqual(["before_tool_call"]);
  expect(receiver.spans.map(({ attributes }) => attributes)).toMatchObject([
    {
      "hookscope.run.plugin": "first",
      "hookscope.run.overruled": { values: [{ stringValue: "params.path" }] },
    },
    {
      "hookscope.run.plugin": "second",
      "hookscope.run.changed": { values: [{ stringValue: "params.command" }] },
    },
    { "hookscope.run.outcome": "blocked", "hookscope.run.reason": "Not here" },
    { "hookscope.context.toolName": "exec" },
  ]);
});

test("a row goes once, when it has settled, and holds up no other meanwhile", async () => {
  const { timeline, receiver, outbox, drain } = await start();
  const slow = traced(0, [run("a", "running")], { event: "slow" });
  const quick = traced(3, [ok("a")], { event: "quick" });
  const stuck = traced(1, [run("a", "running")], { event: "stuck" });
  const unseen = sighting(2, { event: "unseen", runs: [run("a", "expected")] });
  for (const each of [slow, stuck, unseen, quick]) await timeline.record(each);
  expect(await drain(QUIET_MS - 1)).toEqual([]);
  expect(await drain()).toEqual(["quick"]);
  expect(await outbox.size()).toBe(3);

  vi.setSystemTime(T0 + QUIET_MS);
  await timeline.record(again(slow, [ok("a")]));
  await timeline.record(sighting(3, { event: "quick" }));
  expect(await drain(2 * QUIET_MS - 1)).toEqual(["quick"]);
  expect(await drain(2 * QUIET_MS)).toEqual(["quick", "slow"]);
  expect(await drain(REACH_MS)).toEqual(["quick", "slow", "unseen"]);
  expect(await drain(RUNNING_MS)).toEqual(["quick", "slow", "unseen", "stuck"]);
  expect(receiver.spans.filter((span) => span.parentSpanId).map(({ name }) => name)).toEqual([
    "a",
    "a",
    "a (not observed)",
    "a (still running)",
  ]);
  expect(await outbox.size()).toBe(0);
});

test("what a receiver missed is sent in batches after a restart, and nothing from before the first start", async () => {
  const first = await start();
  await sightingLog().feed(first.timeline, [traced(-1, [], { event: "earlier" }), ...many(450)]);
  first.receiver.answer = () => 401;
  expect(await first.drain()).toEqual([]);
  expect(first.delivery).toMatchObject({
    state: "failing",
    reason: expect.stringContaining("HTTP 401"),
    sent: 0,
  });
  expect(await first.outbox.size()).toBe(450);
  await first.timeline.close();

  const second = await start({ dataDir: first.dataDir, since: T0 + 1000 });
  expect(await second.drain()).toEqual(many(450).map(({ event }) => event));
  expect(second.receiver.requests.map(({ spans }) => spans.length)).toEqual([200, 200, 50]);
  expect(second.receiver.spans[0].traceId).toBe(first.receiver.requests[0].spans[0].traceId);
  expect(second.delivery).toMatchObject({ state: "working", sent: 450 });
  expect(await allRows(second.timeline)).toHaveLength(451);
});

test("two consoles share the work, and take over a batch from one that was killed", async () => {
  const one = await start();
  const two = await start({ dataDir: one.dataDir });
  await sightingLog().feed(one.timeline, many(450));
  expect((await one.outbox.take(T0 + QUIET_MS)).events).toHaveLength(200);
  expect(await two.drain()).toEqual([]);

  const sent = await Promise.all([one.drain(QUIET_MS + CLAIM_MS), two.drain(QUIET_MS + CLAIM_MS)]);
  expect(sent.flat().sort()).toEqual(
    many(450)
      .map(({ event }) => event)
      .sort(),
  );
});

test("an event that the receiver will never take is passed over, unless it takes nothing at all", async () => {
  const { timeline, receiver, delivery, drain } = await start();
  await sightingLog().feed(timeline, many(4));
  receiver.answer = () => 400;
  expect(await drain()).toEqual([]);
  expect(delivery).toMatchObject({ state: "failing", refused: 0 });

  receiver.answer = (body) => (body.includes('"e2"') ? 413 : 200);
  expect(await drain()).toEqual(["e0", "e1", "e3"]);
  expect(delivery).toMatchObject({ state: "working", sent: 3, refused: 1 });
});

test("the receiver is tried before there is anything to send, and then left alone", async () => {
  vi.stubEnv("OTEL_EXPORTER_OTLP_TIMEOUT", "500");
  const { receiver, delivery, drain } = await start({ protocol: "http/protobuf" });
  receiver.answer = () => 503;
  await drain();
  expect(delivery).toMatchObject({ state: "failing" });
  receiver.answer = () => 200;
  await expect.poll(() => drain().then(() => delivery.state), { timeout: 20_000 }).toBe("working");
  const asked = receiver.requests.length;
  await drain();
  expect(receiver.requests).toHaveLength(asked);
  expect(receiver.requests.at(-1).headers["content-type"]).toBe("application/x-protobuf");
});
