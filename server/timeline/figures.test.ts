import { expect, test } from "vitest";
import { again, allRows, open, run, scratch, sighting, sightingLog, T0, traced } from "./fixtures/support";

const ok = (hook, durationMs = 1) => ({ hook, outcome: "ok", durationMs });
const threw = (hook, error, more = {}) => ({ hook, outcome: "error", durationMs: 200, error, ...more });

async function holding(sightings) {
  const timeline = await open();
  await sightingLog().feed(timeline, sightings);
  return timeline;
}

test("a hook's figures count the runs that were seen to end, and group errors by cause", async () => {
  const errorPlace = { file: "/hooks/a/handler.js", line: 3 };
  const timeline = await holding([
    ...Array.from({ length: 97 }, (_, n) => traced(n, [ok("a", n + 1), ok("b", 5000)])),
    traced(100, [threw("a", "Request 3f9a failed after 12 ms")], { event: "message:sent" }),
    traced(101, [threw("a", "磁盘已满")], { event: "message:sent" }),
    traced(102, [threw("a", "Request 77c1 failed after 950 ms", { errorPlace })], { event: "message:sent" }),
    traced(103, [{ hook: "a", outcome: "running" }]),
    sighting(104, { runs: [run("a", "expected"), run(null, "error", "whose?")] }),
    sighting(105, { kind: "notice", runs: [threw("a", "no event"), run("a", "expected")] }),
  ]);
  const idAt = Object.fromEntries(
    (await allRows(timeline)).map(({ time, id }) => [Date.parse(time) - T0, id]),
  );

  expect(await timeline.runStats({ hook: "a" })).toEqual({
    count: 100,
    errors: 3,
    expected: 1,
    latency: { p50Ms: 50, p95Ms: 95, maxMs: 200 },
    byEvent: [
      { event: "command:new", count: 97, errors: 0, p95Ms: 93 },
      { event: "message:sent", count: 3, errors: 3, p95Ms: 200 },
    ],
    errorGroups: [
      {
        error: "Request 77c1 failed after 950 ms",
        place: errorPlace,
        id: idAt[102],
        count: 2,
        firstTime: T0 + 100,
        lastTime: T0 + 102,
      },
      { error: "磁盘已满", place: null, id: idAt[101], count: 1, firstTime: T0 + 101, lastTime: T0 + 101 },
    ],
  });
  expect(await timeline.runStats({ hook: "a", from: T0 + 101 })).toMatchObject({ count: 2, errors: 2 });
  expect(await timeline.runStats({ hook: "none" })).toEqual({
    count: 0,
    errors: 0,
    expected: 0,
    latency: null,
    byEvent: [],
    errorGroups: [],
  });

  const recent = (await timeline.recentRuns()).get("a");
  expect(recent).toMatchObject({
    last: {
      id: idAt[102],
      time: T0 + 102,
      event: "message:sent",
      outcome: "error",
      error: expect.stringContaining("77c1"),
    },
    count: 100,
    errors: 3,
    failingStreak: 3,
    p95Ms: 95,
  });
  expect(recent.spark.slice(-4).map(({ durationMs }) => durationMs)).toEqual([97, 200, 200, 200]);
});

test("recent runs follow what another process settles and clears", async () => {
  const dataDir = scratch();
  const [here, there] = [await open(dataDir), await open(dataDir)];
  const counts = async () => [...(await here.recentRuns())].map(([hook, { count }]) => `${hook} ${count}`);
  const slow = traced(0, [ok("a"), { hook: "b", outcome: "running" }]);
  await there.record(slow);
  expect(await counts()).toEqual(["a 1"]);
  await there.record(again(slow, [ok("a"), ok("b")]));
  await there.record(traced(1, [ok("b")]));
  expect(await counts()).toEqual(["a 1", "b 2"]);
  await there.clear();
  expect(await counts()).toEqual([]);
});

test("facets, counts and the latest traces tell of the whole history", async () => {
  const timeline = await holding([
    traced(1, [ok("a")], { channel: "slack", session: { agent: "main", channel: null } }),
    traced(2, [ok("b"), ok(null)], { channel: "slack", sessionKey: "b" }),
    traced(3, [{ hook: "c", outcome: "running" }], { channel: "telegram", sessionKey: "c" }),
    sighting(4, { event: "command:stop" }),
    sighting(5, { kind: "notice", event: "config reload", sessionKey: undefined, traced: true }),
  ]);
  expect(await timeline.facets()).toEqual({
    events: ["config reload", "command:stop", "command:new"],
    hooks: ["c", "b", "a"],
    agents: ["main"],
    channels: ["telegram", "slack"],
    sessions: ["a", "c", "b"],
  });
  expect(await timeline.eventCounts()).toEqual([
    { event: "command:new", channel: "slack", count: 2, lastTime: T0 + 2 },
    { event: "command:new", channel: "telegram", count: 1, lastTime: T0 + 3 },
    { event: "command:stop", channel: null, count: 1, lastTime: T0 + 4 },
  ]);
  expect([...(await timeline.latestTraced())]).toMatchObject([
    ["command:new", { time: T0 + 2, hooks: ["b", null] }],
  ]);
});
