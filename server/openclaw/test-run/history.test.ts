import { readdirSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { HANDLER } from "@/e2e/support/layout";
import { testBench } from "@/e2e/support/test-bench";
import { MASK } from "@/lib/settings";
import { allRows, sighting, T0, traced } from "@/server/timeline/fixtures/support";
import { readRunHistory } from "../run-history";
import { commandsLog } from "../timeline/commands-log";

afterAll(removeHomes);

const WORDS = "the vault code is marmalade";
const QUOTER = "export default ({ context }) => { throw new Error(context.content); };";
const received = { event: "message:received", input: { sessionKey: "a", context: { content: WORDS } } };

test("a test run is a row of its own, which no figure counts", async () => {
  const { run, timeline } = await testBench(QUOTER);
  const { rowId, error } = await run(received);
  const row = await timeline.event(rowId);
  expect(row).toMatchObject({ kind: "test", failed: true, runs: [{ hook: "a", outcome: "error" }] });
  expect(await timeline.recentRuns()).toEqual(new Map());
  expect(await timeline.eventCounts()).toEqual([]);
  expect((await timeline.histogram({ buckets: 1 })).buckets).toEqual([{ count: 0, failed: 0 }]);

  const at = Date.parse(row.time) - T0;
  const failure = { hook: "a", outcome: "error", durationMs: 1, error };
  await timeline.record(traced(at, [failure], { event: row.event }));
  await timeline.record(sighting(at + 1, { event: row.event, source: "stream", moment: "end" }));
  expect((await allRows(timeline)).map(({ kind, sources }) => [kind, ...sources])).toEqual([
    ["test", "test run"],
    ["event", "recorder", "stream"],
  ]);
  expect((await readRunHistory(timeline)).detailed.get("a")).toHaveLength(1);
  expect((await timeline.histogram({ buckets: 1 })).buckets).toEqual([{ count: 1, failed: 1 }]);
});

test.for(["during", "after"])(
  "a line in commands.log that is read %s its test run is no event",
  async (when) => {
    const { run, timeline, home } = await testBench(`import { appendFileSync, existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
export default async ({ timestamp, action, sessionKey }) => {
  const lines = [sessionKey, "real"].map((sessionKey) => JSON.stringify({ timestamp, action, sessionKey }));
  appendFileSync("commands.log", lines.join("\\n") + "\\n");
  while (!existsSync("go")) await setTimeout(5);
};`);
    const log = commandsLog(
      { expectedHooks: () => [], mask: (text) => text },
      path.join(home, "commands.log"),
    );
    const read = () => expect.poll(() => timeline.importBatch(log), { timeout: 30_000 }).toBe(true);

    const running = run({ timeoutMs: 60_000 });
    if (when === "during") await read();
    writeFileSync(path.join(home, "go"), "");
    const { rowId } = await running;
    if (when === "after") await read();

    const rows = (await allRows(timeline)).map(({ kind, sessionKey }) => `${kind} ${sessionKey}`);
    expect(rows.sort()).toEqual(["event real", "test agent:main:main"]);
    expect(await timeline.event(rowId)).toMatchObject({ kind: "test", runs: [{ hook: "a" }] });
    expect((await timeline.recentRuns()).get("command-logger")?.count).toBe(1);
  },
);

test.for([false, true])("the history keeps message text only on opt-in: %s", async (recordText) => {
  const config = { plugins: { entries: { "hookscope-recorder": { config: { recordText } } } } };
  const { run, timeline } = await testBench(QUOTER, { config });
  const { rowId, error } = await run(received);
  expect(error).toBe(WORDS);
  expect(JSON.stringify(await timeline.event(rowId)).includes("marmalade")).toBe(recordText);
});

test("a replay keeps what was recorded, and marks the rest", async () => {
  const { bench, timeline } = await testBench(HANDLER);
  const context = {
    workspaceDir: "/w",
    storePath: "/work/store",
    sessionId: `id-${MASK}`,
    bootstrapFiles: [{ name: "X.md", path: "/w/X.md", missing: false }],
  };
  const omitted = {
    cfg: { why: "never" },
    agentId: { why: "text", length: 4 },
    "bootstrapFiles.0.content": { why: "never", length: 9 },
    big: { why: "size" },
  };
  const runs = [
    { hook: "fine", outcome: "ok" },
    { hook: "bad", outcome: "error" },
  ];
  await timeline.record(traced(0, runs, { event: "agent:bootstrap", context, omitted }));
  await timeline.record(sighting(9000, { event: "command:stop", context: { senderId: "9" } }));
  await timeline.record(sighting(9999, { kind: "notice", event: "config reload" }));
  const [recorded, logged, notice] = await allRows(timeline);

  const replay = await bench.replay(recorded.id);
  expect(replay.hooks).toEqual(["bad", "fine"]);
  expect(replay.input.context).toEqual({
    ...context,
    workspaceDir: "$WORKSPACE",
    agentId: "main",
    bootstrapFiles: [{ name: "X.md", path: "$WORKSPACE/X.md", missing: false, content: "(not recorded)" }],
  });
  expect(replay.gaps.map(({ path, why, filled }) => [path, why, filled])).toEqual([
    ["agentId", "text", true],
    ["bootstrapFiles.0.content", "never", true],
    ["big", "size", false],
    ["sessionId", "masked", false],
  ]);

  const { input, gaps } = await bench.replay(logged.id);
  expect(input).toMatchObject({ sessionKey: "a", context: { senderId: "9", commandSource: "telegram" } });
  expect(gaps.map(({ path }) => path)).toEqual(["commandSource", "sessionId", "sessionEntry"]);
  await expect(bench.replay(notice.id)).rejects.toThrow("is a notice");
  await expect(bench.replay(999)).rejects.toMatchObject({ code: "not-found" });
});

test("saved inputs are private, masked, and outlive the history", async () => {
  const { bench, timeline, dataDir } = await testBench(HANDLER, {
    config: { env: { vars: { KEY: "sk-0123456789" } } },
  });
  const save = (name: string, content: string) =>
    bench.inputs.save({ name, event: "message:sent", input: { sessionKey: "a", context: { content } } });
  await save("../인사", "first");
  await save("../인사".normalize("NFD"), "sk-0123456789");
  await save("b", "b");
  await timeline.clear();

  const [dir] = readdirSync(path.join(dataDir, "inputs")).map((name) => path.join(dataDir, "inputs", name));
  const modes = [".", ...readdirSync(dir)].map((name) => statSync(path.join(dir, name)).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600]);
  writeFileSync(path.join(dir, "damaged.json"), "{");
  await bench.inputs.forget("b");
  expect(bench.inputs.list()).toMatchObject([{ name: "../인사", input: { context: { content: MASK } } }]);
  await expect(bench.inputs.forget("b")).rejects.toMatchObject({ code: "not-found" });
});
