import { expect, test } from "vitest";
import { EVENTS } from "@/lib/claude-code/events";
import { claudeFixture } from "@/server/claude-code/fixtures/install";
import { expectSameListing, expectSameRuns } from "../support/compare-reader";
import { randomSettings } from "../support/random-settings";

test("the events, hooks and skipped files are those that Claude Code lists", async () => {
  const { eventCatalog, hooks, errors } = await expectSameListing(claudeFixture(randomSettings(1)));
  expect(hooks.length).toBeGreaterThan(0);
  expect(errors.length).toBeGreaterThan(0);
  expect(Object.fromEntries(EVENTS.map(({ name, matches }) => [name, matches !== null]))).toEqual(
    Object.fromEntries(eventCatalog.map(({ name, supportsMatcher }) => [name, supportsMatcher])),
  );
});

test.each([5, 13])("the hooks that really run are those foretold, for seed %i", async (seed) => {
  expect(await expectSameRuns(seed)).toBeGreaterThan(0);
});
