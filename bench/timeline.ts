// The timeline's store, fed through the real log readers:  npx tsx bench/timeline.ts
//   --events N   rows in the history (1,000,000)      --days N     that they span (30)
//   --seconds N  of live load, 2,000 events/s (60)    --data DIR   keeps the history for the next run
//   --cpu        times imports and queries by processor time, for a machine that is busy
import { appendFileSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { TimelineFilter } from "@/lib/timeline";
import { ran, recorded, spoolLines } from "@/e2e/support/spool";
import { openClawSources } from "@/server/openclaw/timeline/sources";
import { openTimeline } from "@/server/timeline/timeline";

const DAY_MS = 24 * 60 * 60 * 1000;
const LIVE_RATE = 2000;
const SAMPLES = 40;

const { values: options } = parseArgs({
  options: {
    events: { type: "string", default: "1000000" },
    days: { type: "string", default: "30" },
    seconds: { type: "string", default: "60" },
    data: { type: "string" },
    cpu: { type: "boolean" },
  },
});
const [size, span] = [Number(options.events), Number(options.days) * DAY_MS];

const EVENTS = ["message:received", "message:preprocessed", "agent:bootstrap", "message:sent", "command:new"];
const CHANNELS = ["telegram", "slack", "discord", "webchat"];
const REPLIES = ["Saved to memory", "메모를 저장했습니다", "已保存到记忆"];

const sessionKey = (n: number) => `agent:${n % 7 ? "main" : "work"}:${CHANNELS[n % 4]}:direct:${n % 997}`;

/** Two runs each. One event in 11 has a reply, one in 101 an error, and one in 10,007 a rare error. */
function event(n: number, time: number) {
  const error = n % 10_007 === 0 ? "磁盘已满: ENOSPC" : n % 101 === 0 ? `Request ${n} timed out` : undefined;
  return recorded({
    time,
    event: EVENTS[n % 5],
    sessionKey: sessionKey(n),
    context: { messageId: `m${n}`, channelId: CHANNELS[n % 4] ?? null },
    omitted: { content: { why: "text", length: n % 300 } },
    runs: [
      ran("audit", { durationMs: (n % 89) / 10, ...(n % 11 === 0 && { messages: [REPLIES[n % 3] ?? ""] }) }),
      ran(`hook-${n % 20}`, { startMs: 9, ...(error && { outcome: "error", error }) }),
    ],
  });
}

const logs = mkdtempSync(join(tmpdir(), "hookscope-bench-"));

async function open(dataDir: string, name: string) {
  mkdirSync(join(logs, name));
  const files = { spool: join(logs, name, "runs.jsonl"), commandsLog: join(logs, name, "commands.log") };
  const timeline = await openTimeline({ dataDir, target: "bench" });
  const install = { gatewayLogs: () => [], expectedHooks: () => [], mask: (text: string) => text };
  return { ...files, timeline, sources: openClawSources({ timeline, ...files, ...install }) };
}

function now(): number {
  const { user, system } = process.cpuUsage();
  return options.cpu ? (user + system) / 1000 : performance.now();
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = now();
  await work();
  return now() - start;
}

const p95 = (times: number[]) => times.toSorted((a, b) => a - b)[Math.ceil(times.length * 0.95) - 1] ?? NaN;

/** Slow work gets fewer samples, so its figure is the worst of them. */
async function sample(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  const until = performance.now() + 3000;
  while (times.length < SAMPLES && performance.now() < until) times.push(await timed(work));
  return Number(p95(times).toFixed(1));
}

async function importLines(
  name: string,
  file: string,
  line: (n: number, time: number) => string,
  read: () => Promise<void>,
) {
  const start = Date.now() - span;
  for (let done = 0; done < size; done += 10_000) {
    const numbers = Array.from({ length: Math.min(10_000, size - done) }, (_, index) => done + index);
    appendFileSync(file, numbers.map((n) => line(n, start + Math.floor((n * span) / size))).join(""));
  }
  console.log(`Importing ${name}: ${Math.round(size / ((await timed(read)) / 1000))} lines/s`);
}

async function measureCommandsLog() {
  const { timeline, sources, commandsLog } = await open(join(logs, "commands-data"), "commands");
  const line = (n: number, time: number) =>
    `${JSON.stringify({ timestamp: new Date(time), action: "new", sessionKey: sessionKey(n), senderId: n % 997, source: CHANNELS[n % 4] })}\n`;
  await importLines("commands.log", commandsLog, line, () => sources.catchUp());
  await timeline.close();
}

type Bench = Awaited<ReturnType<typeof open>>;

async function measureQueries({ timeline }: Bench) {
  const filters: Record<string, TimelineFilter> = {
    none: {},
    errors: { errorsOnly: true },
    "event and channel": { events: ["message"], channels: ["slack"] },
    "hook and outcome": { hooks: ["hook-3"], outcomes: ["error"] },
    session: { sessions: [sessionKey(5)] },
    "one day": { from: Date.now() - span / 2, to: Date.now() - span / 2 + DAY_MS },
    "search, 0.01% of rows": { search: "ENOSPC" },
    "search, one Chinese character, 0.01%": { search: "满" },
    "search, two Korean characters, 3%": { search: "메모" },
    "search, 25% of rows": { search: "telegram" },
    "search, no row": { search: "nowhere" },
    "search, two Latin letters, 25%": { search: "eg" },
    "search in errors": { search: "telegram", errorsOnly: true },
    "search, two Latin letters, no row": { search: "zq" },
    "search and filter, no row": { search: "telegram", channels: ["slack"] },
  };
  const table: Record<string, object> = {};
  for (const [name, filter] of Object.entries(filters)) {
    table[name] = {
      "page, p95 ms": await sample(() => timeline.page({ ...filter, limit: 200 })),
      "histogram, p95 ms": await sample(() => timeline.histogram({ ...filter, buckets: 60 })),
    };
  }
  console.table(table);
  console.table({
    facets: await sample(() => timeline.facets()),
    "event counts": await sample(() => timeline.eventCounts()),
    "figures of a hook in 5% of rows": await sample(() => timeline.runStats({ hook: "hook-3" })),
    "figures of a hook in every row": await sample(() => timeline.runStats({ hook: "audit" })),
  });
}

/** From a line's append until a feed has its row. The writer runs in this process, and counts in the CPU. */
async function measureLive({ timeline, sources, spool }: Bench) {
  const total = Number(options.seconds) * LIVE_RATE;
  const delays: number[] = [];
  let revision = await timeline.revision();
  let reading = Promise.resolve();
  timeline.onChange(() => {
    reading = reading.then(async () => {
      for (let rows; (rows = await timeline.changesSince(revision)).length > 0;) {
        for (const row of rows) delays.push(Date.now() - Date.parse(row.time));
        revision = rows.at(-1)?.revision ?? revision;
      }
    });
  });
  sources.follow();

  const [start, cpu] = [Date.now(), process.cpuUsage()];
  for (let n = 0; n < total; await setTimeout(10)) {
    const due = Math.min(total, ((Date.now() - start) * LIVE_RATE) / 1000);
    // Each event bears the time at which it was due, so a stall counts against every event that it held up.
    const records = Array.from({ length: due - n }, () =>
      event(n, start + Math.floor((n++ * 1000) / LIVE_RATE)),
    );
    appendFileSync(spool, spoolLines(records, `live ${start}`));
  }
  await sources.catchUp();
  await reading;
  const { user, system } = process.cpuUsage(cpu);
  const load = Math.round((user + system) / 10 / (Date.now() - start));
  const memory = Math.round(process.memoryUsage.rss() / 1e6);
  console.log(
    `Live: ${delays.length} of ${total} rows, p95 ${p95(delays)} ms, ${load}% of a core, ${memory} MB`,
  );
}

try {
  const bench = await open(options.data ?? logs, "recorder");
  if ((await bench.timeline.usage()).events === 0) {
    await importLines(
      "the spool",
      bench.spool,
      (n, time) => spoolLines([event(n, time)]),
      () => bench.sources.catchUp(),
    );
  }
  const { events, bytes } = await bench.timeline.usage();
  console.log(`History: ${events} events, ${Math.round(bytes / events)} bytes each`);
  await measureQueries(bench);
  await measureLive(bench);
  await bench.sources.close();
  await bench.timeline.close();
  if (!options.data) await measureCommandsLog();
} finally {
  rmSync(logs, { recursive: true });
}
