import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { exportUrl } from "@/lib/timeline";
import { open, sighting, sightingLog, traced } from "@/server/timeline/fixtures/support";
import { sendExport } from "./export";

async function serving(sightings) {
  const timeline = await open();
  await sightingLog().feed(timeline, sightings);
  const server = createServer((request, response) => sendExport(timeline, request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return (path) => fetch(`http://127.0.0.1:${server.address().port}${path}`);
}

test("JSONL has every row of the filter, newest first, over several pages", async () => {
  const get = await serving(
    Array.from({ length: 1400 }, (_, n) => sighting(n, { sessionKey: `${n % 2 ? "철수" : "영희"} ${n}` })),
  );
  const response = await get(exportUrl("jsonl", { search: "철" }));
  expect(response.headers.get("content-disposition")).toMatch(/^attachment; filename="[\w-]+\.jsonl"$/);
  const lines = (await response.text()).trimEnd().split("\n");
  expect(lines.map((line) => JSON.parse(line).sessionKey)).toEqual(
    Array.from({ length: 700 }, (_, n) => `철수 ${1399 - 2 * n}`),
  );
});

test("CSV is UTF-8 that a spreadsheet reads as text", async () => {
  const runs = [
    { hook: "@a", outcome: "error", durationMs: 1.5, error: 'no "x",\ny' },
    { hook: null, outcome: "ok", messages: ["好"] },
  ];
  const get = await serving([
    traced(0, runs, {
      event: "=1+1",
      sessionKey: "\t\n +2",
      channel: "a;=3",
      detail: "-4\u001b[2J",
      context: { n: 1 },
    }),
  ]);
  const response = await get(exportUrl("csv", {}));
  expect(
    Buffer.from(await response.arrayBuffer())
      .toString()
      .split("\r\n"),
  ).toEqual([
    '\uFEFF"id","time","event","kind","agent","channel","session","failed","runs","errors","replies","detail","sources","context"',
    `1,"2026-03-01T12:00:00.000Z","'=1+1","event",,"a;=3","'+2","true","'@a: error 1.5 ms\nunknown: ok","'@a: no ""x"",\ny","unknown: 好","'-4 [2J","recorder","{""n"":1}"`,
    "",
  ]);
});

test.each([
  ["format=xml", /"jsonl"\|"csv"/],
  ["format=csv&filter={", /expected JSON[^]*filter/],
  ['format=csv&filter={"hook":["a"]}', /Unrecognized key: "hook"/],
  ['format=csv&filter={"from":"today"}', /filter\.from/],
])("%s is refused in words", async (query, reason) => {
  const response = await (await serving([]))(`/api/export?${query}`);
  expect([response.status, await response.text()]).toEqual([400, expect.stringMatching(reason)]);
});
