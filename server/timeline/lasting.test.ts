import {
  appendFileSync,
  closeSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { setAsideFiles } from "./damage";
import { closeStore, historyFile, openStore, transact } from "./database";
import { allRows, scratch, sighting } from "./fixtures/support";
import { openLastingTimeline } from "./lasting";

const PAGE = 4096;

function overwrite(file: string, at: number, bytes = PAGE) {
  const fd = openSync(file, "r+");
  writeSync(fd, Buffer.alloc(bytes, 0xa5), 0, bytes, at);
  closeSync(fd);
}

function execute(file: string, statement: string) {
  const sqlite = new DatabaseSync(file);
  const row = sqlite.prepare(statement).get();
  sqlite.close();
  return row;
}

/** A history of three lines, all of it in the database file and none in its log. */
async function stored() {
  const dataDir = scratch();
  const file = historyFile(dataDir);
  const log = {
    path: join(dataDir, "a.log"),
    source: "test",
    parse: (line) => [sighting(line * 60_000, { sessionKey: `s${line}` })],
  };
  const said = vi.spyOn(console, "error").mockImplementation(() => undefined);
  onTestFinished(() => said.mockRestore());
  async function open() {
    const timeline = await openLastingTimeline({ dataDir, target: "main" });
    onTestFinished(() => timeline.close());
    return timeline;
  }
  async function sessionsIn(timeline) {
    while (await timeline.importBatch(log));
    return (await allRows(timeline)).map(({ sessionKey }) => sessionKey).sort();
  }
  writeFileSync(log.path, "1\n2\n3\n");
  const first = await open();
  await sessionsIn(first);
  await first.close();
  execute(file, "pragma wal_checkpoint(truncate)");
  const { rootpage } = execute(file, "select rootpage from sqlite_schema where name = 'events'");
  // A copy, as this process may still hold the pages and locks of the first.
  const bytes = readFileSync(file);
  for (const suffix of ["", "-wal", "-shm"]) rmSync(file + suffix, { force: true });
  writeFileSync(file, bytes);
  return {
    dataDir,
    file,
    log,
    said,
    open,
    sessionsIn,
    damageEvents: () => overwrite(file, (rootpage - 1) * PAGE),
  };
}

describe("a damaged history", () => {
  test.each([
    ["a garbage header", ({ file }) => overwrite(file, 0, 100)],
    ["a garbage schema", ({ file }) => overwrite(file, 100, PAGE - 100)],
    ["half its length", ({ file }) => truncateSync(file, statSync(file).size / 2)],
    ["a bad page", ({ damageEvents }) => damageEvents()],
  ])("with %s is kept as it is, told of, and read again from the log", async (_, damage) => {
    const history = await stored();
    damage(history);
    const bytes = readFileSync(history.file);

    const timeline = await history.open();
    expect(await allRows(timeline)).toEqual([]);
    expect(await history.sessionsIn(timeline)).toEqual(["s1", "s2", "s3"]);
    const [kept, ...more] = setAsideFiles(history.file);
    expect([readFileSync(kept).equals(bytes), more]).toEqual([true, []]);
    expect(history.said.mock.calls).toEqual([[expect.stringContaining(kept)]]);
    expect(timeline.troubles()).toMatchObject([{ message: expect.stringContaining(kept) }]);
    rmSync(kept);
    expect(timeline.troubles()).toEqual([]);
  });

  test("stays in place once five are set aside", async () => {
    const { dataDir, file, open } = await stored();
    for (const day of [1, 2, 3, 4, 5])
      writeFileSync(join(dataDir, `history.damaged-2026-01-0${day}.sqlite`), "");
    overwrite(file, 0);
    await expect((await open()).facets()).rejects.toThrow("check the disk");
    expect(setAsideFiles(file)).toHaveLength(5);
  });

  test("that a write meets is set aside once, and all who had it open move to the new one", async () => {
    const { file, open, damageEvents, sessionsIn } = await stored();
    const [one, other, idle] = [await open(), await open(), await open()];
    const [place, heard] = [await one.revision(), vi.fn()];
    one.onChange(heard);
    damageEvents();

    await Promise.all([one, other].map((it, at) => it.record(sighting(at, { sessionKey: `live${at}` }))));
    expect(setAsideFiles(file)).toHaveLength(1);
    expect(heard).toHaveBeenCalled();
    expect(await sessionsIn(idle)).toEqual(["live0", "live1", "s1", "s2", "s3"]);
    // A tab that resumes from its place in the old history must not take the new one for its sequel.
    expect(await one.revision()).toBeGreaterThan(place + 100_000);
  });
});

test("a history from a newer release is left alone and takes no lines, until it is moved away", async () => {
  const { dataDir, file, log, open, sessionsIn } = await stored();
  const running = await open();
  execute(file, "pragma user_version = 999");
  appendFileSync(log.path, "4\n");
  const started = await open();

  for (const timeline of [running, started]) {
    await expect(timeline.importBatch(log)).rejects.toThrow("newer release");
    expect(timeline.troubles()).toMatchObject([{ message: expect.stringContaining("newer release") }]);
  }
  expect(await started.recentRuns()).toEqual(new Map());
  await expect(started.page({ limit: 1 })).rejects.toThrow("newer release");
  expect(execute(file, "select count(*) as rows from events")).toEqual({ rows: 3 });

  for (const name of readdirSync(dataDir)) if (name.startsWith("history")) rmSync(join(dataDir, name));
  for (const timeline of [running, started]) {
    expect(await sessionsIn(timeline)).toEqual(["s1", "s2", "s3", "s4"]);
    expect(timeline.troubles()).toEqual([]);
  }
});

test("a migration that fails leaves the history as it was, and unlocked", async () => {
  const { file } = await stored();
  execute(file, "pragma user_version = 2");
  await expect(openStore(file, "main")).rejects.toThrow("no such table: tallies");
  execute(file, "delete from cursors");
  expect(execute(file, "pragma user_version")).toEqual({ user_version: 2 });
});

test("a write that finds no room fails for that reason, and the next one works", async () => {
  const store = await openStore(historyFile(scratch()), "main");
  onTestFinished(() => closeStore(store));
  const write = () =>
    transact(store, ({ db, target }) =>
      db
        .insertInto("cursors")
        .values({ target, path: "a", state: "x".repeat(1e5) })
        .execute(),
    );
  await sql`pragma max_page_count = 1`.execute(store.db);
  await expect(write()).rejects.toThrow("disk is full");
  await sql`pragma max_page_count = 1000`.execute(store.db);
  expect(await write()).toHaveLength(1);
});
