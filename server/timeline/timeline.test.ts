import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, test, vi } from "vitest";
import { allRows, open, run, scratch, sighting, T0 } from "./fixtures/support";

describe("the database", () => {
  test("survives a restart, and only its owner can read it", async () => {
    const dataDir = join(scratch(), "data");
    const first = await open(dataDir);
    await first.record(sighting(0));
    const modes = readdirSync(dataDir).map((name) => [name, statSync(join(dataDir, name)).mode & 0o777]);
    expect(modes).toEqual(["", "-shm", "-wal"].map((suffix) => [`history.sqlite${suffix}`, 0o600]));
    expect(statSync(dataDir).mode & 0o777).toBe(0o700);
    const rows = await allRows(first);
    await first.close();

    expect(rows).toHaveLength(1);
    expect(await allRows(await open(dataDir))).toEqual(rows);
  });

  test("from a newer release is refused and left as it is", async () => {
    const dataDir = scratch();
    const file = join(dataDir, "history.sqlite");
    const newer = new DatabaseSync(file);
    newer.exec("pragma user_version = 999");
    newer.close();
    const bytes = readFileSync(file);

    await expect(open(dataDir)).rejects.toMatchObject({
      code: "refused",
      message: expect.stringContaining("newer release"),
    });
    expect(readFileSync(file)).toEqual(bytes);
  });

  test("that is damaged is named in the failure", async () => {
    const dataDir = scratch();
    writeFileSync(join(dataDir, "history.sqlite"), "not a database ".repeat(100));
    await expect(open(dataDir)).rejects.toThrow(/history\.sqlite cannot be opened: .*not a database/);
  });

  test("keeps targets apart", async () => {
    const dataDir = scratch();
    const [work, home] = [await open(dataDir, "work"), await open(dataDir, "home")];
    await work.record(sighting(0, { runs: [run("audit", "ok")] }));
    const [row] = await allRows(work);

    expect(await work.event(row.id)).toEqual(row);
    expect(await home.event(row.id)).toBeNull();
    expect(await allRows(home)).toEqual([]);
    expect(await home.changesSince(0)).toEqual([]);
    expect(await home.recentRuns()).toEqual(new Map());
  });
});

describe("pages", () => {
  test("run newest first, with no gap or repeat among equal times", async () => {
    const timeline = await open();
    for (const [key, offset] of Object.entries({ a: 5, b: 1, c: 5, d: 5, e: 9, f: 0 })) {
      await timeline.record(sighting(offset, { sessionKey: key }));
    }
    const pages = [];
    let cursor = null;
    do {
      const page = await timeline.page({ cursor, limit: 2 });
      pages.push(page.events.map(({ sessionKey }) => sessionKey).join(""));
      cursor = page.nextCursor;
    } while (cursor);
    expect(pages).toEqual(["ed", "ca", "bf"]);
    await expect(timeline.page({ cursor: "junk", limit: 2 })).rejects.toMatchObject({ code: "refused" });
  });

  test.each([
    [{ search: "command:new" }, [0]],
    [{ search: " SESSION-Memory " }, [0]],
    [{ search: "철수" }, [0]],
    [{ search: "철수".normalize("NFD") }, [0]],
    [{ search: "磁盘" }, [1]],
    [{ search: "满" }, [1]],
    [{ search: "ÉCHEC" }, [1]],
    [{ search: "%" }, [2]],
    [{ search: "after nul" }, [2]],
    [{ search: "_" }, []],
    [{ search: `" or 1=1 --'` }, []],
    [{ search: "\0x" }, []],
    [{ errorsOnly: true }, [2, 1]],
    [{ errorsOnly: true, search: "command" }, [1]],
  ])("filter by %j", async (filter, offsets) => {
    const timeline = await open();
    await timeline.record(sighting(0, { sessionKey: "direct:김철수", runs: [run("session-memory", "ok")] }));
    await timeline.record(
      sighting(1, { event: "command:stop", runs: [run(null, "error", "échec: 磁盘已满")] }),
    );
    await timeline.record(
      sighting(2, { kind: "notice", event: "load", failed: true, detail: "9%\0after nul" }),
    );
    const { events } = await timeline.page({ ...filter, limit: 10 });
    expect(events.map(({ time }) => Date.parse(time) - T0)).toEqual(offsets);
  });
});

test("a merged row comes again in the changes, under its old id", async () => {
  const timeline = await open();
  await timeline.record(sighting(0));
  await timeline.record(sighting(1, { sessionKey: "b" }));
  const { events, revision } = await timeline.page({ limit: 10 });
  await timeline.record(sighting(50, { source: "stream", moment: "end" }));

  expect(await timeline.changesSince(revision)).toMatchObject([
    { id: events[1].id, sources: ["log", "stream"] },
  ]);
  expect((await timeline.changesSince(0)).map(({ sessionKey }) => sessionKey)).toEqual(["b", "a"]);
  expect(await timeline.changesSince(await timeline.revision())).toEqual([]);
});

test("listeners hear of writes from here and from another connection, until they stop", async () => {
  const dataDir = scratch();
  const [here, there] = [await open(dataDir), await open(dataDir)];
  const listener = vi.fn();
  const stop = here.onChange(listener);
  await here.record(sighting(0));
  expect(listener).toHaveBeenCalledTimes(1);
  await there.record(sighting(1));
  await expect.poll(() => listener, { timeout: 20_000 }).toHaveBeenCalledTimes(2);
  stop();
  await here.record(sighting(2));
  expect(listener).toHaveBeenCalledTimes(2);
});

test("a short word is found at the very end of a row's text", async () => {
  const timeline = await open();
  await timeline.record(sighting(0, { detail: "failed in qz" }));
  for (const search of ["qz", "z"]) {
    expect((await timeline.page({ search, limit: 10 })).events, search).toHaveLength(1);
  }
});
