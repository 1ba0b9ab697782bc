import { expect, test } from "vitest";
import { transact } from "./database";
import { open, pagedIds, scratch, sighting, sightingLog, storeIn, T0 } from "./fixtures/support";
import { packSegments } from "./segments";

const segmentsOf = ({ db }) => db.selectFrom("segments").select("id").execute();

/** Makes segments far shorter than real ones, so that a few rows fill many. */
async function pack(dataDir, size) {
  await transact(await storeIn(dataDir), (locked) => packSegments(locked, size));
}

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

test("a history from before there were segments is packed when it is opened", async () => {
  const dataDir = scratch();
  const rows = Array.from({ length: 4100 }, (_, n) => sighting(n, { detail: `row-${n + 1}.` }));
  await sightingLog().feed(await open(dataDir), rows);
  await (await storeIn(dataDir)).db.deleteFrom("segments").execute();

  const timeline = await open(dataDir);
  expect(await segmentsOf(await storeIn(dataDir))).toEqual([{ id: 4096 }]);
  expect(await pagedIds(timeline, { search: "row-410", limit: 10 })).toEqual([4100, 410]);
});
