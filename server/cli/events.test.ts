import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openClawSources } from "@/server/openclaw/timeline/sources";
import { open, scratch, T0 } from "@/server/timeline/fixtures/support";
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
    keys: () => output.map((line) => JSON.parse(line).sessionKey),
    run: (options) => printEvents({ timeline, sources, limit: 50, ...options }),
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
  expect(output).toEqual([expect.stringContaining("command-logger")]);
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
