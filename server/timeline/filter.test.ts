import fc from "fast-check";
import { expect, test } from "vitest";
import { matchesFilter } from "@/lib/event-filter";
import { again, allRows, open, sighting, sightingLog, T0, traced } from "./fixtures/support";

const HOUR = 60 * 60 * 1000;
const EVENTS = ["command:new", "command:stop", "message:sent", "command"];
const HOOKS = ["audit", "메모", `it's "x"`];
const OUTCOMES = ["ok", "error", "timeout", "running", "expected"];
const AGENTS = ["main", "助手"];
const CHANNELS = ["telegram", "slack"];
const SESSIONS = ["a", "direct:김철수", 'b "c"'];
const PIECES = [...`ab1%_"'\\*É철수磁盘满😀Σς\0\ud800 `, "철".normalize("NFD"), "ＡＢ", " OR ", "disk"];

const one = (values) => fc.constantFrom(...values);
const maybe = (arbitrary, freq = 2) => fc.option(arbitrary, { nil: undefined, freq });
const text = (maxLength) => fc.string({ unit: one(PIECES), maxLength });
// Some rows share a millisecond, some a block of the search index, and some only an hour.
const offset = fc.oneof(...[5, 20_000, 30 * HOUR].map((max) => fc.integer({ min: 0, max })));

const runs = fc.array(
  fc.record({ hook: one([...HOOKS, null]), outcome: one(OUTCOMES), error: maybe(text(8)) }),
  { maxLength: 3 },
);
const happening = fc.record({
  offset,
  runs,
  laterRuns: maybe(runs),
  event: one(EVENTS),
  kind: one(["event", "event", "notice"]),
  sessionKey: maybe(one(SESSIONS), 5),
  session: maybe(fc.record({ agent: one(AGENTS), channel: one([...CHANNELS, null]) }), 5),
  channel: maybe(one(CHANNELS)),
  context: fc.record({ nested: fc.array(text(10), { maxLength: 2 }) }),
});

const some = (values) => fc.subarray(values, { maxLength: 2 });
const time = offset.map((ms) => T0 + ms);
const fields = {
  search: text(3),
  errorsOnly: fc.boolean(),
  events: some(EVENTS),
  hooks: some(HOOKS),
  outcomes: some(OUTCOMES),
  agents: some(AGENTS),
  channels: some(CHANNELS),
  sessions: some(SESSIONS),
  from: time,
  to: time,
};
const filter = fc
  .tuple(fc.subarray(Object.keys(fields), { maxLength: 3 }), fc.boolean())
  .chain(([names, searches]) =>
    fc.record(
      Object.fromEntries([...names, ...(searches ? ["search"] : [])].map((name) => [name, fields[name]])),
    ),
  );

async function pagedIds(timeline, query) {
  const ids = [];
  let cursor = null;
  do {
    const page = await timeline.page({ ...query, cursor });
    ids.push(...page.events.map(({ id }) => id));
    cursor = page.nextCursor;
  } while (cursor);
  return ids;
}

test("pages and histograms hold just the rows that matchesFilter accepts", async () => {
  const timeline = await open();
  const { feed } = sightingLog();
  const story = fc
    .sample(happening, { seed: 1, numRuns: 300 })
    .map(({ offset, runs, laterRuns, ...rest }) => {
      return { first: traced(offset, runs, rest), laterRuns };
    });
  await feed(
    timeline,
    story.map(({ first }) => first),
  );
  await feed(
    timeline,
    story.flatMap(({ first, laterRuns }) => (laterRuns ? again(first, laterRuns) : [])),
  );
  const rows = (await allRows(timeline)).reverse();
  expect(rows).toHaveLength(300);

  let telling = 0;
  const numRuns = Number(process.env.PROPERTY_RUNS ?? 300);
  await fc.assert(
    fc.asyncProperty(filter, one([7, 100]), one([1, 4, 9]), async (filter, limit, buckets) => {
      const wanted = rows.filter((row) => matchesFilter(row, filter));
      if (wanted.length > 0 && wanted.length < rows.length) telling += 1;
      expect(await pagedIds(timeline, { ...filter, limit })).toEqual(wanted.map(({ id }) => id));

      const histogram = await timeline.histogram({ ...filter, buckets });
      const counted = Array.from({ length: buckets }, () => ({ count: 0, failed: 0 }));
      for (const { time, failed } of wanted) {
        const bucket = counted[Math.floor((Date.parse(time) - histogram.from) / histogram.bucketMs)];
        bucket.count += 1;
        bucket.failed += Number(failed);
      }
      expect(histogram.buckets).toEqual(counted);
    }),
    { seed: 20260303, numRuns },
  );
  expect(telling).toBeGreaterThan(numRuns / 3);
});

test("a search that reads a long history in slices misses and repeats no row at their edges", async () => {
  const timeline = await open();
  const rows = Array.from({ length: 20_100 }, (_, n) =>
    sighting(n >> 1, { detail: n < 200 || n >= 19_900 ? `common q${n % 100}` : "common" }),
  );
  await sightingLog().feed(timeline, rows);
  const oldest = Array.from({ length: 200 }, (_, n) => 200 - n);
  const wanted = [...oldest.map((id) => id + 19_900), ...oldest];

  // The index cannot narrow a letter that begins so many words, so every row is a candidate.
  const query = { search: "common q" };
  expect(await pagedIds(timeline, { ...query, limit: 350 })).toEqual(wanted);
  expect(await timeline.histogram({ ...query, buckets: 1 })).toMatchObject({
    from: T0,
    buckets: [{ count: 400 }],
  });
});
