import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ran, recorded, spoolLines } from "@/e2e/support/spool";
import { allRows, open, scratch } from "@/server/timeline/fixtures/support";
import { spoolLog } from "../recorder/spool";
import { commandsLog } from "./commands-log";
import { gatewayLogs } from "./gateway-log";

const install = { expectedHooks: () => ["audit"], mask: (text) => text };
const linesOf = (text) => text.trimEnd().split("\n");
const fixture = (name) => linesOf(readFileSync(join(import.meta.dirname, "fixtures", name), "utf8"));

const failed = { outcome: "error", error: "No", stack: "Error: No\n    at run (/hooks/a/handler.js:1:2)" };
const spool = spoolLines([
  { type: "start", time: 1 },
  recorded({
    time: 2,
    context: { channelId: "slack" },
    runs: [ran("a", failed), ran("b", { outcome: "running" })],
  }),
  recorded({
    time: 3,
    type: "typed",
    omitted: { content: { why: "text", length: 4 } },
    runs: [ran(null, { messages: ["Hi"] })],
  }),
  { type: "dropped", time: 4, count: 2, reason: "Full" },
]);

const LOGS = [
  ["commands.log", fixture("commands.jsonl"), (path) => commandsLog(install, path)],
  ["the gateway's log", fixture("gateway.jsonl"), (path) => gatewayLogs(install, [path])[0]],
  ["the spool", linesOf(spool), (path) => spoolLog(install, path)],
];

const ODD_VALUES = [
  ...[
    "null",
    "true",
    "[]",
    "{}",
    '""',
    "-1",
    "0.5",
    "1e308",
    "1e999",
    "9007199254740993",
    "8640000000000001",
  ],
  ...[
    '"\\u0000"',
    '"\\ud800"',
    '"__proto__"',
    '{"__proto__":{"a":1}}',
    '{"toString":1}',
    `"${"x".repeat(5000)}"`,
  ],
  ...['"0000-01-01T00:00:00Z"', '"9999-12-31T23:59:59-23:59"', '"+275760-09-13T00:00:00.000Z"'],
  "[".repeat(5000) + "]".repeat(5000),
];
const VALUE = /(?<=":)("(?:[^"\\]|\\.)*"|[\w.-]+)/g;

/** One of the lines, with another value in a field or other bytes in a stretch. */
function damaged(lines) {
  const [line, place] = [fc.constantFrom(...lines), fc.noBias(fc.nat())];
  const withValue = fc.tuple(line, place, fc.constantFrom(...ODD_VALUES)).map(([text, at, odd]) => {
    let left = at % text.match(VALUE).length;
    return Buffer.from(text.replace(VALUE, (value) => (left-- === 0 ? odd : value)));
  });
  const withBytes = fc.tuple(line, place, fc.nat(40), fc.uint8Array()).map(([text, at, cut, bytes]) => {
    const [whole, start] = [Buffer.from(text), at % text.length];
    return Buffer.concat([whole.subarray(0, start), bytes, whole.subarray(start + cut)]);
  });
  return fc.oneof(withValue, withValue, withBytes);
}

async function rowsOf(logAt, content) {
  const dir = scratch();
  const [timeline, log] = [await open(dir), logAt(join(dir, "a.log"))];
  writeFileSync(log.path, content);
  while (await timeline.importBatch(log));
  await timeline.histogram({ buckets: 10 });
  await timeline.recentRuns();
  return allRows(timeline);
}

const gist = ({ time, event, detail, sessionKey }) => ({ time, event, detail, sessionKey });

test.each(LOGS)("damaged lines in %s cost none of the whole ones after them", async (_, lines, logAt) => {
  const numRuns = 10 * Number(process.env.PROPERTY_RUNS ?? 40);
  const bad = fc.sample(damaged(lines), { seed: 20260302, numRuns });
  // A damaged copy of a recorded event could pass for a later version of it.
  const good = lines.map((line) =>
    line.replace('"boot":"test"', '"boot":"next"').replaceAll("2026-12-", "2026-11-"),
  );
  const content = Buffer.concat(
    [...bad, ...good.map((line) => Buffer.from(line))].flatMap((line) => [line, Buffer.from("\n")]),
  );
  const rows = await rowsOf(logAt, content);
  const wanted = await rowsOf(logAt, good.join("\n"));
  expect(wanted.length).toBeGreaterThan(3);
  expect(rows.map(gist)).toEqual(expect.arrayContaining(wanted.map(gist)));
  expect(rows.filter(({ event }) => event.startsWith("log ")).map(({ event }) => event)).toEqual([
    "log lines skipped",
  ]);
});

test.each(LOGS)("%s gives the same rows with a BOM and CRLF", async (_, lines, logAt) => {
  expect(await rowsOf(logAt, `\uFEFF${lines.join("\r\n")}`)).toEqual(
    await rowsOf(logAt, `${lines.join("\n")}\n`),
  );
});
