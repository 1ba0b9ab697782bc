import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { again, allRows, open, run, sighting, sightingLog, T0, traced } from "./fixtures/support";

const logged = (offset, sessionKey = "a") =>
  sighting(offset, { sessionKey, runs: [run("memory", "expected"), run("logger", "ok")] });
const streamed = (offset, sessionKey = "a") =>
  sighting(offset, {
    source: "stream",
    moment: "end",
    sessionKey,
    runs: [run("memory", "expected"), run("logger", "expected")],
  });
const thrown = (offset, error = "boom") =>
  sighting(offset, {
    source: "errors",
    moment: "during",
    sessionKey: undefined,
    runs: [run(null, "error", error)],
  });

/** The rows that sightings make, checked against what a live list that applied every change would hold. */
async function rowsAfter(sightings, timeline = undefined) {
  timeline ??= await open();
  const live = new Map();
  let revision = 0;
  for (const each of sightings) {
    await timeline.record(each);
    for (const row of await timeline.changesSince(revision)) {
      for (const id of row.replaces ?? []) live.delete(id);
      live.set(row.id, row);
      revision = row.revision;
    }
  }
  const rows = await allRows(timeline);
  expect(live).toEqual(new Map(rows.map((row) => [row.id, row])));
  return rows;
}

const brief = (rows) => rows.map(({ time, sources }) => `${Date.parse(time) - T0} ${sources.join("+")}`);

test("three sources make one row, with the event's own time and what was observed", async () => {
  expect(await rowsAfter([streamed(300), thrown(20), logged(0)])).toMatchObject([
    {
      time: new Date(T0).toISOString(),
      sessionKey: "a",
      failed: true,
      runs: [run("memory", "expected"), run("logger", "ok"), run(null, "error", "boom")],
    },
  ]);
});

test.each([
  ["quick resets", [logged(0), logged(5), streamed(90), streamed(200)], ["0 log+stream", "5 log+stream"]],
  ["one frame for two resets", [logged(0), logged(5), streamed(90)], ["0 log", "5 log+stream"]],
  ["one source alone", [streamed(0), streamed(1)], ["0 stream", "1 stream"]],
  ["two consoles on one stream", [streamed(0), streamed(0)], ["0 stream"]],
  ["another session", [logged(0), streamed(9, "b")], ["0 log", "9 stream"]],
  ["another event", [logged(0), { ...streamed(9), event: "command:reset" }], ["0 log", "9 stream"]],
  ["an end before the start", [streamed(0), logged(9)], ["0 stream", "9 log"]],
  ["an end long after", [logged(0), streamed(31_000)], ["0 log", "31000 stream"]],
  ["two errors in one event", [thrown(1), thrown(2), streamed(50)], ["50 stream+errors"]],
  ["errors with no event", [thrown(1), thrown(2)], ["1 errors", "2 errors"]],
  ["an error that fits two", [logged(0), thrown(9), logged(5, "b")], ["0 log", "5 log", "9 errors"]],
  [
    "an error after the first had ended",
    [logged(0), logged(50), thrown(60), streamed(20)],
    ["0 log+stream", "50 log+errors"],
  ],
  ["a slow handler's error", [logged(0), thrown(9000), streamed(9100)], ["0 log+stream+errors"]],
  ["a late error with no end in sight", [logged(0), thrown(9000)], ["0 log", "9000 errors"]],
  [
    "a much later event",
    [logged(0), logged(1000, "b"), thrown(1500), streamed(60_500)],
    ["0 log", "1000 log", "1500 errors", "60500 stream"],
  ],
])("%s", async (_name, sightings, expected) => {
  expect(brief(await rowsAfter(sightings))).toEqual(expected);
  expect(brief(await rowsAfter(sightings.toReversed()))).toEqual(expected);
});

test("every order of arrival gives the same rows, one for each happening", async () => {
  const happening = fc.record({
    gap: fc.constantFrom(1, 40, 900, 5000, 29_000, 59_000, 200_000),
    session: fc.constantFrom("a", "b"),
    lag: fc.option(fc.integer({ min: 3, max: 1500 })),
    errors: fc.integer({ min: 0, max: 2 }),
  });
  const story = fc.array(happening, { minLength: 1, maxLength: 8 }).chain((happenings) => {
    let time = 0;
    const sightings = happenings.flatMap(({ gap, session, lag, errors }, index) => {
      time += gap;
      return [
        logged(time, session),
        ...Array.from({ length: errors }, (_, n) => thrown(time + n, `${index}.${n}`)),
        ...(lag === null ? [] : [streamed(time + lag, session)]),
      ];
    });
    return fc.tuple(
      fc.constant({ happenings, sightings }),
      fc.shuffledSubarray(sightings, { minLength: sightings.length }),
    );
  });
  const content = (rows) =>
    rows
      .map(({ time, sessionKey, sources, runs }) =>
        [time, sessionKey, sources, runs.map((r) => JSON.stringify(r)).sort()].join(),
      )
      .sort();

  const timeline = await open();
  const rowsOf = (sightings) => timeline.clear().then(() => rowsAfter(sightings, timeline));
  await fc.assert(
    fc.asyncProperty(story, async ([{ happenings, sightings }, shuffled]) => {
      const rows = await rowsOf(shuffled);
      expect(content(rows)).toEqual(content(await rowsOf(sightings)));
      expect(rows.flatMap(({ sessionKey }) => sessionKey ?? [])).toEqual(
        happenings.map(({ session }) => session),
      );
      const errors = (list) => list.flatMap(({ runs }) => runs.flatMap(({ error }) => error ?? [])).sort();
      expect(errors(rows)).toEqual(errors(sightings));
    }),
    { seed: 20260301, numRuns: Number(process.env.PROPERTY_RUNS ?? 60) },
  );
});

const ran = (hook, outcome, startMs = 0, durationMs = 2, error = undefined) => ({
  hook,
  outcome,
  startMs,
  durationMs,
  error,
});
const running = (hook) => ({ hook, outcome: "running", startMs: 0 });

test("with a recorder, every order and batching gives one row for each event, with its last runs", async () => {
  const happening = fc.record({
    gap: fc.constantFrom(0, 1, 40, 900, 29_000, 200_000),
    session: fc.constantFrom("a", "b"),
    takes: fc.constantFrom(1, 30, 5000),
    error: fc.constantFrom(undefined, "boom", "bang"),
    isLogged: fc.boolean(),
    isStreamed: fc.boolean(),
  });
  const story = fc.array(happening, { minLength: 1, maxLength: 7 }).chain((happenings) => {
    let time = 0;
    const expected = [];
    const sightings = happenings.flatMap(({ gap, session, takes, error, isLogged, isStreamed }, index) => {
      // Two lines of a log that are alike are two events, but `record` takes them for a repeat.
      time +=
        gap + Number(gap === 0 && happenings.slice(0, index).some((other) => other.session === session));
      const first = traced(time, [running(`hook ${index}`)], { sessionKey: session });
      const last = again(first, [ran(`hook ${index}`, error ? "error" : "ok", 0, takes, error)]);
      expected.push([T0 + time, session, `hook ${index}`, error ?? null, isLogged].join());
      return [
        ...(takes > 1000 ? [first] : []),
        last,
        ...(isLogged ? [logged(time, session)] : []),
        ...(error ? [thrown(time + takes + 1, error)] : []),
        ...(isStreamed ? [streamed(time + takes + 3, session)] : []),
      ];
    });
    return fc.tuple(
      fc.constant(expected.sort()),
      fc.shuffledSubarray(sightings, { minLength: sightings.length }),
    );
  });
  // A frame has no identity, so among overlapping events of a session it may find its own row taken.
  const told = (rows) =>
    rows
      .filter(({ sources }) => sources.join() !== "stream")
      .map(({ time, sessionKey, runs, sources }) =>
        [
          Date.parse(time),
          sessionKey,
          ...runs.flatMap(({ hook, error }) => [hook, error]),
          sources.includes("log"),
        ].join(),
      )
      .sort();

  const timeline = await open();
  await fc.assert(
    fc.asyncProperty(story, async ([expected, shuffled]) => {
      await timeline.clear();
      const single = await rowsAfter(shuffled, timeline);
      expect(told(single)).toEqual(expected);
      expect(single).toHaveLength(expected.length);

      await timeline.clear();
      for (const source of new Set(shuffled.map((each) => each.source))) {
        await sightingLog().feed(
          timeline,
          shuffled.filter((each) => each.source === source),
        );
      }
      const batched = await allRows(timeline);
      expect(told(batched)).toEqual(expected);
      expect(batched).toHaveLength(expected.length);
    }),
    { seed: 20260302, numRuns: Number(process.env.PROPERTY_RUNS ?? 60) },
  );
});

test("two traced events of one millisecond are two rows, each with a line of the log", async () => {
  const timeline = await open();
  await sightingLog().feed(timeline, [logged(0), logged(0)]);
  await sightingLog().feed(timeline, [traced(0, []), traced(0, [])]);
  expect(brief(await allRows(timeline))).toEqual(["0 recorder+log", "0 recorder+log"]);
});

test("a link to a row that was merged away leads to the row that stays", async () => {
  const timeline = await open();
  const [, gone] = await rowsAfter([thrown(3), streamed(9000)], timeline);
  await timeline.record(traced(0, [ran("audit", "error", 0, 2, "boom")]));
  const rows = await allRows(timeline);
  expect(brief(rows)).toEqual(["0 recorder+stream+errors"]);
  expect(await timeline.event(gone.id)).toEqual(rows[0]);
  expect(await timeline.event(1)).toEqual(rows[0]);
});

test("notices with one serial are one row", async () => {
  const notice = (offset, number) =>
    sighting(offset, { kind: "notice", serial: { life: "x", number, version: 0 } });
  const timeline = await open();
  await sightingLog().feed(timeline, [notice(0, 1), notice(1, 1)]);
  await sightingLog().feed(timeline, [notice(2, 1), notice(3, 2)]);
  expect(brief(await allRows(timeline))).toEqual(["0 log", "3 log"]);
});

describe("a running run", () => {
  const slow = traced(10, [ran("quick", "ok"), running("slow")]);
  const turn = (offset, fields) => sighting(offset, { source: "recorder", kind: "notice", ...fields });
  const outcomes = (rows) => rows.flatMap(({ runs }) => runs.map(({ outcome }) => outcome)).join();

  test.each([
    ["ends when another life begins", [turn(20, { begins: "second" })], "ok,timeout"],
    ["ends with its life", [turn(20, { ends: "first" })], "ok,timeout"],
    ["outlasts its own life's beginning", [turn(20, { begins: "first" })], "ok,running"],
    ["outlasts an earlier life", [turn(1, { begins: "old" }), turn(20, { ends: "old" })], "ok,running"],
    ["stays ended when it is read again", [turn(20, { ends: "first" }), slow], "ok,timeout"],
    [
      "takes the word of a later version",
      [turn(20, { ends: "first" }), again(slow, [ran("quick", "ok"), ran("slow", "ok")])],
      "ok,ok",
    ],
  ])("%s", async (_name, later, expected) => {
    expect(outcomes(await rowsAfter([slow, ...later]))).toBe(expected);
  });

  test("times out when nothing is heard for a day", async () => {
    const timeline = await open();
    await timeline.record(slow);
    await timeline.prune();
    expect(outcomes(await allRows(timeline))).toBe("ok,running");
    vi.setSystemTime(Date.now() + 25 * 60 * 60 * 1000);
    onTestFinished(() => vi.useRealTimers());
    await timeline.prune();
    expect(outcomes(await allRows(timeline))).toBe("ok,timeout");
  });
});

test("a logged error that is read again is a repeat, though its quote was hidden", async () => {
  const timeline = await open();
  await timeline.record(traced(0, [{ ...run("a", "error", "Cannot parse [message text]"), durationMs: 5 }]));
  await timeline.record(thrown(5, "Cannot parse my diary"));
  const before = await allRows(timeline);
  await timeline.record(thrown(5, "Cannot parse my diary"));
  expect(await allRows(timeline)).toEqual(before);
});
