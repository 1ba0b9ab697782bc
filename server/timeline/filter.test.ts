import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { matchesFilter, searchText } from "@/lib/event-filter";
import { closeStore, openStore, transact } from "./database";
import { again, allRows, open, scratch, sighting, sightingLog, T0, traced } from "./fixtures/support";
import { packSegments } from "./segments";

const HOUR = 60 * 60 * 1000;
const EVENTS = ["command:new", "command:stop", "message:sent", "command"];
const HOOKS = ["audit", "메모", `it's "x"`];
const OUTCOMES = ["ok", "error", "timeout", "running", "expected"];
const AGENTS = ["main", "助手"];
const CHANNELS = ["telegram", "slack"];
const SESSIONS = ["a", "direct:김철수", 'b "c"'];
const PIECES = [...`ab12-%_"'\\*É철수磁盘满😀Σς\0\ud800 `, "철".normalize("NFD"), "ＡＢ", " OR ", "disk"];

const one = (values) => fc.constantFrom(...values);
const maybe = (arbitrary, freq = 2) => fc.option(arbitrary, { nil: undefined, freq });
const text = (maxLength) => fc.string({ unit: one(PIECES), maxLength });
// Some rows share a millisecond, and others lie so far apart that their times need the widest column.
const offset = fc.oneof(...[5, 20_000, 30 * HOUR, 2000 * HOUR].map((max) => fc.integer({ min: 0, max })));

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

async function storeIn(dataDir) {
  const store = await openStore(join(dataDir, "history.sqlite"), "main");
  onTestFinished(() => closeStore(store));
  return store;
}

const segmentsOf = ({ db }) => db.selectFrom("segments").select("id").execute();

/** Makes segments far shorter than real ones, so that a few rows fill many. */
async function pack(dataDir, size) {
  await transact(await storeIn(dataDir), (locked) => packSegments(locked, size));
}

/** Rows in segments that were packed anew, in ones that rows have left since, and in none. */
async function variedHistory() {
  const dataDir = scratch();
  const [timeline, other] = [await open(dataDir), await open(dataDir, "other")];
  const { feed } = sightingLog();
  const story = fc
    .sample(happening, { seed: 1, numRuns: 300 })
    .map(({ offset, runs, laterRuns, ...rest }) => {
      const first = traced(offset, runs, rest);
      return { first, later: laterRuns ? [again(first, laterRuns)] : [] };
    });
  const later = story.flatMap(({ later }) => later);
  await feed(
    timeline,
    story.map(({ first }) => first),
  );
  await sightingLog().feed(other, later);
  await pack(dataDir, 20);
  await feed(timeline, later.slice(0, 80));
  await pack(dataDir, 70);
  await timeline.prune();
  await feed(timeline, later.slice(80));
  return timeline;
}

test("pages and histograms hold just the rows that matchesFilter accepts", async () => {
  const timeline = await variedHistory();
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

test("any part of a row's text finds the rows that hold it", async () => {
  const timeline = await variedHistory();
  const rows = (await allRows(timeline)).reverse();
  const part = fc.tuple(one(rows), fc.nat(), fc.integer({ min: 1, max: 6 })).map(([row, start, length]) =>
    [...searchText(row)]
      .slice(-1 - (start % 30))
      .slice(0, length)
      .join(""),
  );
  await fc.assert(
    fc.asyncProperty(part, async (search) => {
      const wanted = rows.filter((row) => matchesFilter(row, { search }));
      expect(await pagedIds(timeline, { search, limit: 500 })).toEqual(wanted.map(({ id }) => id));
    }),
    { seed: 20260304, numRuns: Number(process.env.PROPERTY_RUNS ?? 150) },
  );
});

test("a full segment is packed as rows arrive, and finds rows that lie far apart in it", async () => {
  const dataDir = scratch();
  const [timeline, store] = [await open(dataDir), await storeIn(dataDir)];
  const marked = [4200, 4097, 4096, 1057, 33, 1];
  const rows = Array.from({ length: 4200 }, (_, n) =>
    sighting(n >> 1, { detail: marked.includes(n + 1) ? "common rare r4re r-4" : "common" }),
  );
  await sightingLog().feed(timeline, rows);
  expect(await segmentsOf(store)).toEqual([{ id: 4096 }]);

  for (const search of ["common rar", "4re", "-4"]) {
    expect(await pagedIds(timeline, { search, limit: 2 })).toEqual(marked);
  }
  expect(await timeline.histogram({ search: "common", buckets: 1 })).toMatchObject({
    from: T0,
    buckets: [{ count: 4200 }],
  });
});

test("long texts make shorter segments", async () => {
  const dataDir = scratch();
  const timeline = await open(dataDir);
  const detail = "x".repeat(700_000);
  for (let n = 0; n < 5; n++) await timeline.record(sighting(n, { detail }));
  await pack(dataDir, 5);
  expect(await segmentsOf(await storeIn(dataDir))).toEqual([{ id: 3 }]);
  expect(await pagedIds(timeline, { search: "xx", limit: 10 })).toEqual([5, 4, 3, 2, 1]);
});

test("a deleted row's words leave its segment", async () => {
  const dataDir = scratch();
  const timeline = await open(dataDir);
  await timeline.record(sighting(0, { detail: "forgotten" }));
  await timeline.record(sighting(Date.now() - T0, { detail: "remembered" }));
  await pack(dataDir, 2);
  await timeline.setRetention({ days: 1, megabytes: 100 });

  const parts = await (await storeIn(dataDir)).db.selectFrom("segment_parts").select("data").execute();
  const packed = Buffer.concat(parts.map(({ data }) => data));
  expect([packed.includes("forgotten"), packed.includes("remembered")]).toEqual([false, true]);
});
