import fc from "fast-check";
import { expect, test } from "vitest";
import { allRows, open, run, scratch, sighting, T0 } from "./fixtures/support";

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

  const dataDir = scratch();
  let targets = 0;
  const rowsOf = async (sightings) => {
    const timeline = await open(dataDir, `target ${targets++}`);
    return rowsAfter(sightings, timeline).finally(() => timeline.close());
  };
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
