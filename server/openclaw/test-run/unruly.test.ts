import { existsSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { isAlive, testBench } from "@/e2e/support/test-bench";
import { MAX_RUNS_AT_ONCE } from "@/server/workbench/runs";

afterAll(removeHomes);

/** For those that only the limit ends. It has room for an import on a busy machine. */
const SHORT = { timeoutMs: 3000 };
const PATIENTLY = { timeout: 30_000 };

test.for([
  ["spins", "for (;;);", "timeout", /still busy/],
  ["never settles", "return new Promise(() => {});", "timeout", /still waiting/],
  ["exits", "process.exit(0);", "error", /process\.exit\(0\)/, 2],
  ["kills itself", 'process.kill(process.pid, "SIGKILL");', "error", /by SIGKILL/],
  ["floods", 'for (;;) console.log("x".repeat(999));', "error", /more than 1 MiB/],
  ["drops a rejection", 'Promise.reject(new Error("lost"));', "error", /^lost$/, 2],
  [
    "throws from a timer",
    'setTimeout(() => { throw new TypeError("later"); });',
    "error",
    /TypeError: later/,
    2,
  ],
  ["throws nothing", "throw undefined;", "error", /^undefined$/],
] as const)("a handler that %s ends cleanly", async ([, body, outcome, error, line]) => {
  const { run } = await testBench(`export default () => { console.log("before");\n${body}\n};`);
  const result = await run(outcome === "timeout" ? SHORT : {});
  expect(result).toMatchObject({ outcome, error: expect.stringMatching(error), stage: "handler" });
  expect(result.errorPlace?.line).toBe(line);
  expect(result.output.chunks[0].text).toMatch(/^before\n/);
  expect(JSON.stringify(result).length).toBeLessThan(100_000);
});

test.for([
  ["a child", 'console.log(spawn("sleep", ["60"]).pid);', "timeout"],
  [
    "a detached child",
    'const c = spawn("sleep", ["60"], { detached: true }); c.unref(); console.log(c.pid);',
    "timeout",
  ],
  ["a grandchild", 'execSync("sleep 60 & echo $!", { stdio: "inherit" });', "error"],
] as const)("%s that is left behind is stopped", async ([, body, outcome]) => {
  const { run } = await testBench(`import { execSync, spawn } from "node:child_process";
export default () => { ${body} };`);
  const result = await run(outcome === "timeout" ? SHORT : {});
  expect(result).toMatchObject({ outcome, error: expect.stringContaining("returned, but") });
  const pid = Number(result.output.chunks[0].text);
  expect(pid).toBeGreaterThan(1);
  await expect.poll(() => isAlive(pid), PATIENTLY).toBe(false);
});

test("a timer that would go on in the gateway is no failure", async () => {
  const { run } = await testBench("setInterval(() => {}, 1000);\nexport default () => {};");
  expect(await run(SHORT)).toMatchObject({ outcome: "ok", notes: [expect.stringContaining("still open")] });
});

test("runs past the limit are refused, and cancelled ones make room", async () => {
  const { run, home } = await testBench(`import { writeFileSync } from "node:fs";
export default () => new Promise(() => writeFileSync("began", ""));`);
  const cancel = new AbortController();
  const runs = Array.from({ length: MAX_RUNS_AT_ONCE }, () => run({ timeoutMs: 120_000 }, cancel.signal));
  await expect(run()).rejects.toMatchObject({ code: "conflict" });
  await expect.poll(() => existsSync(path.join(home, "began")), PATIENTLY).toBe(true);

  cancel.abort();
  const results = await Promise.all(runs);
  expect(new Set(results.map(({ error }) => error))).toEqual(new Set(["The test run was cancelled."]));
  expect(new Set(results.map(({ rowId }) => rowId)).size).toBe(MAX_RUNS_AT_ONCE);
  expect(await run({ draft: { handler: "export default () => {};" } })).toMatchObject({ outcome: "ok" });
});
