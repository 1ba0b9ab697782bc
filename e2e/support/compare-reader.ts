import { readdirSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import * as z from "zod";
import { claudeFixture } from "@/server/claude-code/fixtures/install";
import { loadedHooks } from "@/server/claude-code/fixtures/loaded";
import { matchesSubject } from "@/server/claude-code/match";
import type { Entry } from "@/server/claude-code/model";
import { survey } from "@/server/claude-code/survey";
import { hooksListing, runClaude } from "./claude-code";
import { FIRED, randomSettings } from "./random-settings";

type Fixture = ReturnType<typeof claudeFixture>;

const listingSchema = z.object({
  hooks: z.array(
    z.object({ event: z.string(), source: z.string(), matcher: z.string(), commandText: z.string() }),
  ),
  errors: z.array(z.object({ file: z.string(), path: z.string() })).default([]),
  policy: z.object({ allDisabled: z.boolean() }),
  eventCatalog: z.array(z.object({ name: z.string(), supportsMatcher: z.boolean() })),
});

export async function listingOf({ home, project, host }: Fixture) {
  const env = z.record(z.string(), z.string()).parse(host.env);
  return listingSchema.parse(await hooksListing({ home, cwd: project, env }));
}

/** Holds the hooks, the skipped files and `disableAllHooks` against Claude Code's own listing. */
export async function expectSameListing(fixture: Fixture) {
  const install = fixture.read();
  const listing = await listingOf(fixture);
  const ours = loadedHooks(install).filter(({ owner }) => !owner);
  const skipped = install.files.filter(({ skipped, plugin }) => skipped && !plugin);
  expect({
    hooks: ours.map(({ scope, event, command }) => `${command} ${scope} ${event}`).sort(),
    skipped: skipped.map((file) => file.path).sort(),
    allDisabled: install.switches.disableAllHooks !== null,
  }).toEqual({
    hooks: listing.hooks
      .map(
        ({ source, event, commandText }) => `${commandText} ${source.replace(/Settings|Hook/, "")} ${event}`,
      )
      .sort(),
    skipped: [...new Set(listing.errors.map(({ file }) => file))].sort(),
    allDisabled: listing.policy.allDisabled,
  });
  return listing;
}

export const marksIn = (home: string) =>
  readdirSync(path.join(home, "marks"))
    .filter((name) => name !== ".keep")
    .sort();

export const marksOf = (hooks: Entry[]) => hooks.map(({ command }) => path.basename(command)).sort();

/** Holds the reader, and then the verdicts, against the hooks that really run in one turn. Gives their number. */
export async function expectSameRuns(seed: number): Promise<number> {
  const { home, project, read } = claudeFixture(randomSettings(seed));
  const install = read();
  await runClaude({ home, cwd: project, calls: [{ name: "Bash", input: { command: "true" } }] });
  const ran = marksIn(home);

  const fires = ({ event, matcher }: Entry) =>
    FIRED.has(event) && matchesSubject(event, matcher, FIRED.get(event));
  const loaded = install.switches.disableAllHooks ? [] : loadedHooks(install);
  expect(marksOf(loaded.filter(fires)), "the reader").toEqual(ran);
  const judgedSound = survey(install).hooks.flatMap(({ entry, willLoad }) => (willLoad ? [entry] : []));
  expect(marksOf(judgedSound.filter(fires)), "the verdicts").toEqual(ran);
  return ran.length;
}
