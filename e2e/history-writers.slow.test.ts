import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { filter, happening, HOOKS, runs } from "@/server/timeline/fixtures/arbitraries";
import { checkFilter, checkRunStats, checkTotals, storedRows } from "@/server/timeline/fixtures/oracle";
import { again, open, scratch, sightingLog, storeIn, traced } from "@/server/timeline/fixtures/support";

const WRITER = path.join(import.meta.dirname, "../server/timeline/fixtures/writer.ts");
const EVENTS = 9000;

async function writeInProcess(dataDir, sightings) {
  const log = path.join(scratch(), "sightings.log");
  writeFileSync(log, sightings.map((each) => `${JSON.stringify(each)}\n`).join(""));
  await promisify(execFile)(process.execPath, ["--import", "tsx", WRITER, dataDir, log]);
}

test("two processes add and update rows in segments of real size, while a third searches", async () => {
  const dataDir = scratch();
  const timeline = await open(dataDir);
  const story = fc
    .sample(fc.tuple(happening, runs), { seed: 1, numRuns: EVENTS })
    .map(([{ runs, ...rest }, later], n) => {
      const first = traced(n * 60_000, runs, {
        ...rest,
        kind: "event",
        detail: n < 100 ? "needle" : undefined,
      });
      return { first, later: again(first, later) };
    });
  await sightingLog().feed(
    timeline,
    story.slice(0, 100).map(({ first }) => first),
  );

  // They go opposite ways, so each of them brings some rows first and comes late to the others.
  let writing = true;
  const counts = new Set();
  const writers = Promise.all([
    writeInProcess(
      dataDir,
      story.map(({ first }) => first),
    ),
    writeInProcess(dataDir, story.map(({ later }) => later).reverse()),
  ]).finally(() => (writing = false));
  await expect
    .poll(
      async () => {
        const { events } = await timeline.page({ search: "needle", limit: 500 });
        counts.add(events.length);
        return writing;
      },
      { timeout: 170_000 },
    )
    .toBe(false);
  await writers;
  expect(counts).toEqual(new Set([100]));

  const rows = await storedRows(timeline);
  const outcomesOf = ({ runs }) => runs.map(({ outcome }) => outcome).join();
  expect(rows.map(outcomesOf)).toEqual(story.map(({ later }) => outcomesOf(later)).reverse());
  expect(await (await storeIn(dataDir)).db.selectFrom("segments").select("id").execute()).not.toEqual([]);
  const property = fc.asyncProperty(filter, async (filter) => {
    await checkFilter(timeline, rows, filter, { limit: 500, buckets: 9 });
  });
  await fc.assert(property, { seed: 2, numRuns: 30 });
  for (const hook of HOOKS) await checkRunStats(timeline, rows, hook);
  await checkTotals(timeline, rows);
});
