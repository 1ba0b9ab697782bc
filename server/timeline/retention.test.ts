import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { DEFAULT_RETENTION } from "@/lib/retention";
import { allRows, open, run, scratch, sighting, sightingLog, T0 } from "./fixtures/support";

const DAY = 24 * 60 * 60 * 1000;
const keys = async (timeline) => (await allRows(timeline)).map((row) => row.sessionKey ?? row.event);
const onDay = (day, sessionKey) => sighting(day * DAY, { sessionKey, runs: [run(sessionKey, "ok")] });

/** Makes a follower lose its place, so that it reports a gap and reads the whole log again. */
const editLog = ({ path }) => writeFileSync(path, `\n${readFileSync(path, "utf8")}`);

afterEach(() => vi.useRealTimers());

test("a row is kept for the days allowed after it was stored, and its line is not read again", async () => {
  const [timeline, log] = [await open(), sightingLog()];
  vi.setSystemTime(T0);
  await log.feed(timeline, [onDay(-400, "imported"), onDay(0, "old")]);
  await timeline.prune();
  expect(await keys(timeline)).toEqual(["imported", "old"]);

  vi.setSystemTime(T0 + 50 * DAY);
  await log.feed(timeline, [onDay(50, "young")]);
  vi.setSystemTime(T0 + (DEFAULT_RETENTION.days + 1) * DAY);
  await timeline.prune();
  editLog(log);
  await log.feed(timeline, [onDay(91, "new")]);

  expect(await keys(timeline)).toEqual(["young", "log gap", "new"]);
  expect(await timeline.facets()).toMatchObject({ hooks: ["new", "young"], sessions: ["new", "young"] });
  expect([...(await timeline.recentRuns()).keys()]).toEqual(["new", "young"]);
  expect(await timeline.usage()).toMatchObject({ events: 3, oldestTime: T0 + 50 * DAY });
});

test("fewer days delete older events at once, and the limit outlives the process", async () => {
  const dataDir = scratch();
  const timeline = await open(dataDir);
  vi.setSystemTime(T0);
  await sightingLog().feed(timeline, [onDay(-8, "old"), onDay(-6, "young")]);
  const before = await timeline.revision();
  await timeline.setRetention({ days: 7, megabytes: 50 });

  expect(await keys(timeline)).toEqual(["young"]);
  expect(await timeline.resetAt()).toBeGreaterThan(before);
  expect((await (await open(dataDir)).usage()).retention).toEqual({ days: 7, megabytes: 50 });
});

test("past the size limit the oldest rows go, and the file shrinks", async () => {
  const timeline = await open();
  const noise = (n) => createHash("shake256", { outputLength: 1500 }).update(String(n)).digest("hex");
  const count = 1600;
  const all = Array.from({ length: count }, (_, n) => sighting(n, { sessionKey: `s${n}`, detail: noise(n) }));
  await sightingLog().feed(timeline, all);
  expect((await timeline.usage()).bytes).toBeGreaterThan(12_000_000);

  await timeline.setRetention({ days: 90, megabytes: 10 });
  const { events, file } = await timeline.usage();
  expect(statSync(file).size + statSync(`${file}-wal`).size).toBeLessThan(10_000_000);
  expect(events).toBeGreaterThan(count / 3);
  expect(await keys(timeline)).toEqual(all.slice(-events).map(({ sessionKey }) => sessionKey));
  const found = async (n) => (await timeline.page({ search: noise(n).slice(0, 20), limit: 5 })).events.length;
  expect([await found(0), await found(count - 1)]).toEqual([0, 1]);
});

test("limits that cannot be read delete nothing, and say so", async () => {
  const dataDir = scratch();
  const timeline = await open(dataDir);
  await timeline.record(sighting(0));
  writeFileSync(join(dataDir, "retention.json"), '{"days": 3650,');
  vi.setSystemTime(Date.now() + 100 * DAY);
  await expect(timeline.prune()).rejects.toThrow(/retention\.json does not hold valid limits/);

  writeFileSync(join(dataDir, "retention.json"), '\uFEFF{"days": 3650,\r\n"megabytes": 10}\r\n');
  await timeline.prune();
  expect(await keys(timeline)).toEqual(["a"]);
});

test("clearing leaves no text in the files, spares other targets, and brings no line back", async () => {
  const dataDir = scratch();
  const [timeline, other, log] = [await open(dataDir), await open(dataDir, "other"), sightingLog()];
  const stored = () =>
    readdirSync(dataDir)
      .map((name) => readFileSync(join(dataDir, name), "latin1"))
      .join();
  await other.record(onDay(0, "spared"));
  await log.feed(timeline, [onDay(0, "confidential")]);
  const [{ id }] = await allRows(timeline);
  expect(stored()).toContain("confidential");

  await timeline.clear();
  expect(stored()).not.toContain("confidential");
  await log.feed(timeline);
  editLog(log);
  await log.feed(timeline, [onDay(1, "later")]);

  expect([await keys(timeline), await keys(other)]).toEqual([["later", "log gap"], ["spared"]]);
  expect(await timeline.event(id)).toBeNull();
  expect((await other.page({ search: "spared", limit: 5 })).events).toHaveLength(1);
});
