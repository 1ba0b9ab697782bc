import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { searchText } from "@/lib/event-filter";
import { transact } from "./database";
import { filter, happening, HOOKS, HOUR, one, runs, time } from "./fixtures/arbitraries";
import { checkFilter, checkRunStats, checkTotals, storedRows } from "./fixtures/oracle";
import { again, open, scratch, sightingLog, storeIn, T0, traced } from "./fixtures/support";
import { remove } from "./save";
import { packSegments } from "./segments";

const STEPS = Number(process.env.PROPERTY_RUNS ?? 60);

/** After the newest of the made-up rows. */
const NOW = T0 + 2001 * HOUR;

const several = (arbitrary) => fc.array(arbitrary, { minLength: 1, maxLength: 30, size: "max" });
const step = (weight, name, input) => ({ weight, arbitrary: fc.tuple(fc.constant(name), input) });

const change = fc.oneof(
  step(12, "add", several(happening)),
  step(2, "addElsewhere", several(happening)),
  step(6, "update", several(fc.tuple(fc.nat(), runs))),
  step(9, "pack", fc.integer({ min: 2, max: 25 })),
  step(3, "remove", several(fc.nat())),
  step(3, "prune", fc.constant(null)),
  step(1, "expire", fc.integer({ min: 82, max: 84 })),
);

/** Each of these changes one history, by way of a connection other than the reader's. */
async function changesTo(dataDir) {
  const [writer, other, store] = [await open(dataDir), await open(dataDir, "other"), await storeIn(dataDir)];
  const [log, otherLog] = [sightingLog(), sightingLog()];
  const toSighting = ({ offset, runs, ...rest }) => traced(offset, runs, rest);
  const told = [];
  return {
    add(happenings) {
      told.push(...happenings.map(toSighting));
      return log.feed(writer, told.slice(-happenings.length));
    },
    addElsewhere: (happenings) => otherLog.feed(other, happenings.map(toSighting)),
    async update(picks) {
      for (const [pick, runs] of told.length > 0 ? picks : []) {
        const at = pick % told.length;
        told[at] = again(told[at], runs);
        await log.feed(writer, [told[at]]);
      }
    },
    // Far shorter segments than real ones, so that a few rows fill many.
    pack: (size) => transact(store, (locked) => packSegments(locked, size)),
    async remove(picks) {
      const rows = await storedRows(writer);
      const ids = picks.flatMap((pick) => rows[pick % rows.length]?.id ?? []);
      await transact(store, (locked) => remove(locked, ids));
    },
    prune: () => writer.prune(),
    async expire(days) {
      await writer.setRetention({ days, megabytes: 100 });
      await writer.setRetention({ days: 90, megabytes: 100 });
    },
  };
}

const sizes = fc.record({ limit: one([7, 100]), buckets: one([1, 4, 9]) });

/** A few characters from a row, which may cut a word anywhere or span two. */
const partOf = (rows) =>
  fc.tuple(one(rows), fc.nat(), fc.integer({ min: 1, max: 6 })).map(([row, start, length]) => {
    const characters = [...searchText(row)].slice(-1 - (start % 30));
    return { search: characters.slice(0, length).join("") };
  });

test("after any change, queries answer as a reading of every row does", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: NOW });
  onTestFinished(() => void vi.useRealTimers());
  const dataDir = scratch();
  const [timeline, changes] = [await open(dataDir), await changesTo(dataDir)];
  const story = fc.sample(change, { seed: 20260303, numRuns: STEPS });
  expect(new Set(story.map(([name]) => name))).toEqual(new Set(Object.keys(changes)));

  let telling = 0;
  for (const [seed, [name, input]] of story.entries()) {
    await changes[name](input);
    const rows = await storedRows(timeline);
    const filters = rows.length > 0 ? fc.oneof(filter, filter, partOf(rows)) : filter;
    const property = fc.asyncProperty(filters, sizes, async (filter, sizes) => {
      const found = await checkFilter(timeline, rows, filter, sizes);
      if (found > 0 && found < rows.length) telling += 1;
    });
    await fc.assert(property, { seed, numRuns: 8 });
    const [[hook, from]] = fc.sample(fc.tuple(one(HOOKS), fc.option(time, { nil: undefined })), {
      seed,
      numRuns: 1,
    });
    await checkRunStats(timeline, rows, hook, from);
    await checkTotals(timeline, rows);
  }
  expect(telling).toBeGreaterThan(3 * STEPS);
});
