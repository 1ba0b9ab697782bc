import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openClawSources } from "@/server/openclaw/timeline/sources";
import { again, open, scratch, T0, traced } from "@/server/timeline/fixtures/support";
import { moment } from "./event-options";
import { printEvents } from "./events";

async function cli() {
  const dir = scratch();
  const timeline = await open(dir);
  const commandsLog = join(dir, "commands.log");
  const sources = openClawSources({
    timeline,
    commandsLog,
    spool: `${commandsLog}.spool`,
    gatewayLogs: () => [],
    expectedHooks: () => ["session-memory"],
    mask: (text) => text,
  });
  const output = [];
  const stdout = vi
    .spyOn(process.stdout, "write")
    .mockImplementation((text) => output.push(text.slice(0, -1)));
  onTestFinished(() => {
    stdout.mockRestore();
    return sources.close();
  });
  return {
    output,
    sources,
    timeline,
    keys: () => output.map((line) => JSON.parse(line).sessionKey),
    run: (options) => printEvents({ timeline, sources, limit: 50, whenEmpty: "No events yet.", ...options }),
    log(offset, sessionKey) {
      const line = { timestamp: new Date(T0 + offset), action: "new", sessionKey };
      appendFileSync(commandsLog, `${JSON.stringify(line)}\n`);
    },
  };
}

test("prints the newest first, over several pages, up to the limit", async () => {
  const { log, run, output, keys } = await cli();
  for (let n = 0; n < 700; n++) log(n, `s${n}`);
  await run({ json: true, limit: 600 });
  expect(keys()).toEqual(Array.from({ length: 600 }, (_, n) => `s${699 - n}`));
  expect(JSON.parse(output[0])).toMatchObject({
    time: new Date(T0 + 699).toISOString(),
    event: "command:new",
    runs: [
      { hook: "session-memory", outcome: "expected" },
      { hook: "command-logger", outcome: "ok", durationMs: null, messages: [], error: null },
    ],
  });
});

test("an empty history is no JSON at all, and a hint in text", async () => {
  const { run, output } = await cli();
  await run({ json: true });
  expect(output).toEqual([]);
  await run({});
  expect(output).toEqual(["No events yet."]);
});

test("control characters reach the terminal in neither format", async () => {
  const { log, run, output } = await cli();
  const key = "김\u001b[2J\u009b\u202e\n수";
  log(0, key);
  await run({});
  await run({ json: true });
  expect(output[0]).toMatch(
    /^[\d-]{10} [\d:]{8} +command:new +김 \[2J 수 +session-memory expected, command-logger ok$/,
  );
  expect(output[1]).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(JSON.parse(output[1]).sessionKey).toBe(key);
});

test("following prints each new happening once, and ends on abort", async () => {
  const { log, run, keys, sources } = await cli();
  const printed = () => expect.poll(keys, { timeout: 20_000 });
  const abort = new AbortController();
  log(0, "unlisted");
  log(1, "old");
  const done = run({ json: true, limit: 1, follow: true, signal: abort.signal });
  await printed().toEqual(["old"]);
  log(2, "new");
  await printed().toEqual(["old", "new"]);
  for (const sessionKey of ["unlisted", "old", "new", "streamed"]) {
    sources.onStreamEvent({ time: T0 + 100, event: "command:new", sessionKey });
  }
  await printed().toEqual(["old", "new", "streamed"]);
  abort.abort();
  await done;
});

test("a filter applies before the limit, and says when nothing matches", async () => {
  const { log, run, output } = await cli();
  for (const [offset, key] of ["철수 1", "철수 2", "영희"].entries()) log(offset, key);
  await run({ csv: true, limit: 1, filter: { search: "철" } });
  await run({ filter: { errorsOnly: true } });
  expect(output).toEqual([
    expect.stringMatching(/^"id",/),
    expect.stringContaining('"철수 2"'),
    "No event matches.",
  ]);
});

test.each([
  [{}, ["old running", "new running", "mark error", "old error", "new error", "end error"]],
  [{ errorsOnly: true }, ["mark error", "old error", "new error", "end error"]],
])("following %j prints a slow event when it ends", async (filter, expected) => {
  const { run, output, timeline } = await cli();
  const lines = () =>
    output.map((line) => JSON.parse(line)).map((row) => `${row.sessionKey} ${row.runs[0].outcome}`);
  const printed = () => expect.poll(lines, { timeout: 20_000 });
  const [running, failed] = ["running", "error"].map((outcome) => [{ hook: "slow", outcome }]);
  const [old, fresh] = ["old", "new"].map((sessionKey) => traced(0, running, { sessionKey }));
  await timeline.record(old);
  const abort = new AbortController();
  const sources = { catchUp: vi.fn(), follow: vi.fn() };
  const done = run({ json: true, follow: true, filter, sources, signal: abort.signal });
  await expect.poll(() => sources.follow, { timeout: 20_000 }).toHaveBeenCalled();
  await timeline.record(fresh);
  await timeline.record(traced(1, failed, { sessionKey: "mark" }));
  await printed().toContain("mark error");
  for (const first of [old, fresh]) await timeline.record(again(first, failed));
  await timeline.record(traced(2, failed, { sessionKey: "end" }));
  await printed().toEqual(expected);
  abort.abort();
  await done;
});

test("a time is an age, or a date that is local unless it has a zone", () => {
  vi.setSystemTime(T0);
  onTestFinished(() => vi.useRealTimers());
  expect(["90s", "2h", "2026-03-01", "2026-03-01 09:30", "2026-03-01T21:00:00+09:00"].map(moment)).toEqual([
    T0 - 90_000,
    T0 - 7_200_000,
    new Date(2026, 2, 1).getTime(),
    new Date(2026, 2, 1, 9, 30).getTime(),
    T0,
  ]);
  for (const bad of ["", "5", "yesterday", "2026-02-30", "2026-13-01", "2026-03-01T25:00"]) {
    expect(() => moment(bad), bad).toThrow(/must be an age/);
  }
});
