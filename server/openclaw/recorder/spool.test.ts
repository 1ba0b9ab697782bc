import { appendFileSync, readFileSync, renameSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { ran, recorded, spoolLines } from "@/e2e/support/spool";
import { HIDDEN_TEXT } from "@/recorder/openclaw/format";
import { allRows, open, scratch, sighting } from "@/server/timeline/fixtures/support";
import { scratchKey } from "../gateway/fire-scratch";
import { spoolLog } from "./spool";

async function reader() {
  const dir = scratch();
  const [file, timeline, onNews] = [path.join(dir, "runs.jsonl"), await open(dir), vi.fn()];
  const mask = (text) => text.replaceAll("hunter2", "***");
  const log = spoolLog({ mask, expectedHooks: () => [] }, file, onNews);
  async function read(text = "") {
    appendFileSync(file, text);
    while (await timeline.importBatch(log));
    return allRows(timeline);
  }
  return { file, read, onNews, timeline };
}

const START = Date.now() - 3_600_000;
const event = (number, fields = {}) =>
  recorded({ number, time: START + number * 1000, runs: [ran(`h${number}`)], ...fields });
const line = (number, fields) => spoolLines([event(number, fields)]);
const hooksOf = (rows) => rows.flatMap(({ runs }) => runs.map(({ hook }) => hook));
const noticesOf = (rows) => rows.filter(({ kind }) => kind === "notice");

// prettier-ignore
test.each([
  ["text that is not JSON", "ohno\n"],
  ["JSON that is no record", "[1]\nnull\n"],
  ["bytes that are not text", Buffer.from([0, 0, 0xff, 0xfe, 10])],
  ["a run of the wrong shape", line(9, { runs: [{ hook: 3 }] })],
  ["a time that no calendar has", line(9, { time: 1e18 })],
  ["a run that outlasts every calendar", line(9, { runs: [ran("a", { outcome: "error", durationMs: 1e30 })] })],
  ["a run that starts before every calendar", line(9, { runs: [ran("a", { outcome: "error", startMs: -1e30 })] })],
  ["a line of 3 MB", line(9, { context: { content: "x".repeat(3e6) } })],
  ["a stump that the next line was appended to", line(9).slice(0, 60)],
])("%s costs no other line, and is told of", async (_, bad) => {
  const { read } = await reader();
  const rows = await read(Buffer.concat([line(1), bad, line(2)].map((part) => Buffer.from(part))));
  expect(hooksOf(rows)).toEqual(["h1", "h2"]);
  expect(noticesOf(rows)).toHaveLength(1);
});

// prettier-ignore
test.each([
  ["a BOM, CRLF and blank lines", `\uFEFF${line(1)}\n${line(2)}`.replaceAll("\n", "\r\n")],
  ["a kind of record from a newer recorder", `${line(1)}{"format":1,"type":"novel"}\n${line(2)}`],
  ["a field from a newer recorder", line(1, { novel: true }) + line(2)],
  ["a context nested 20,000 deep", line(1).replace('"context":{}', `"context":{"a":${"[".repeat(2e4)}${"]".repeat(2e4)}}`) + line(2)],
])("%s is read without complaint", async (_, text) => {
  const rows = await (await reader()).read(text);
  expect([hooksOf(rows), noticesOf(rows)]).toEqual([["h1", "h2"], []]);
});

test("a line is read once it is whole, wherever it was cut", async () => {
  const { read } = await reader();
  const bytes = Buffer.from(line(1, { runs: [ran("a", { messages: ["보관 已归档"] })] }));
  const insideLetter = bytes.indexOf("관") + 1;
  expect(await read(bytes.subarray(0, insideLetter))).toEqual([]);
  expect(await read(bytes.subarray(insideLetter))).toMatchObject([{ runs: [{ messages: ["보관 已归档"] }] }]);
});

test("two rotations while nothing reads lose and repeat nothing, and a run ends in its own row", async () => {
  const { file, read } = await reader();
  await read(line(1, { runs: [ran("h1", { outcome: "running" })] }));
  appendFileSync(file, line(2));
  renameSync(file, `${file}.2`);
  appendFileSync(`${file}.1`, line(3));
  const rows = await read(line(1, { version: 2 }) + line(4));
  expect(hooksOf(rows)).toEqual(["h1", "h2", "h3", "h4"]);
  expect(rows[0].runs[0].outcome).toBe("ok");
});

test("drops and the fallback to events become rows, and have the gateway asked again", async () => {
  const { read, onNews } = await reader();
  const rows = await read(
    spoolLines([
      { type: "dropped", time: START, count: 12, reason: "ENOSPC" },
      { type: "untraced", time: START + 1, reason: "No registry" },
      event(1, { runs: undefined }),
    ]),
  );
  expect(rows).toMatchObject([
    { event: "events dropped", failed: true, detail: expect.stringMatching(/12 events.*ENOSPC/) },
    { event: "handlers not traced", detail: expect.stringContaining("No registry") },
    { event: "command:new", runs: [] },
  ]);
  expect(onNews).toHaveBeenCalledTimes(2);
});

test("an error that quotes the message is one row, and the gateway's log leaves no copy of the text", async () => {
  const { file, read, timeline } = await reader();
  const logged = (number, ms) =>
    sighting(0, {
      source: "gateway log",
      time: START + number * 1000 + ms,
      moment: "during",
      sessionKey: undefined,
      runs: [{ hook: null, outcome: "error", error: "Cannot parse my private words" }],
    });
  const error = `TypeError: Cannot parse ${HIDDEN_TEXT}`;
  const threw = (number) => line(number, { runs: [ran("a", { outcome: "error", error })] });
  await timeline.record(logged(1, 5));
  await read(threw(1) + threw(5));
  await timeline.record(logged(5, 200));

  const row = { sources: ["recorder", "gateway log"], runs: [{ error }] };
  expect(await read()).toMatchObject([row, row]);
  await timeline.close();
  expect(readFileSync(path.join(path.dirname(file), "history.sqlite"), "latin1")).not.toContain("private");
});

test("a newer format is told of once, and not read", async () => {
  const rows = await (await reader()).read(line(1, { format: 2, time: START }).repeat(3));
  expect(rows).toMatchObject([{ event: "recorder too new" }]);
});

test("a secret that the recorder did not know is masked wherever it stands", async () => {
  const said = "key hunter2";
  const files = { added: [said], removed: [said], malformed: [said] };
  const run = ran("a", { outcome: "error", error: said, stack: said, messages: [said], files });
  const rows = await (
    await reader()
  ).read(line(1, { sessionKey: said, context: { a: [{ said }] }, runs: [run] }));
  expect(JSON.stringify(rows)).toContain("key ***");
  expect(JSON.stringify(rows)).not.toContain("hunter2");
});

test("a message that Hookscope fired is not counted as web chat", async () => {
  const message = { event: "message:received", context: { channelId: "webchat" } };
  const fired = line(2, { ...message, sessionKey: scratchKey("main") });
  const rows = await (await reader()).read(line(1, message) + fired);
  expect(rows.map(({ channel }) => channel)).toEqual(["webchat", null]);
});

test("a typed hook's dispatch is one row, which can be filtered and counts in no hook's figures", async () => {
  const { read, timeline } = await reader();
  const typed = (version, fields) =>
    line(1, {
      type: "typed",
      event: "before_tool_call",
      version,
      context: { toolName: "exec", provider: "anthropic" },
      runs: [ran("h2", { plugin: "h2", ...fields })],
    });
  await read(typed(1, { outcome: "running" }) + line(2, { runs: [] }));
  const rows = await read(typed(2, { outcome: "blocked", reason: "not with hunter2" }));
  expect(rows).toHaveLength(2);
  const filter = { kinds: ["typed"], hooks: ["h2"], outcomes: ["blocked"], search: "exec", limit: 9 };
  expect((await timeline.page(filter)).events).toMatchObject([
    { failed: false, channel: "telegram", runs: [{ plugin: "h2", reason: "not with ***" }] },
  ]);
  expect((await timeline.eventCounts()).map(({ event }) => event)).toEqual(["command:new"]);
  expect((await timeline.recentRuns()).size).toBe(0);
});
