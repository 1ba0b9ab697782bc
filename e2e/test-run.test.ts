import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { SIDE_EFFECTS } from "@/lib/test-run";
import { readText } from "@/server/files";
import { runCli } from "./support/cli";
import { removeHomes } from "./support/home";
import { HANDLER, hookFiles, layOut } from "./support/layout";
import { checkout, realOpenClaw } from "./support/programs";
import { HOOK_DIR, isAlive, testBench } from "./support/test-bench";

afterAll(removeHomes);

const real = realOpenClaw();
const PATIENTLY = { timeout: 60_000 };

// An older Node gets its TypeScript and its drafts by other means than the gateway's does.
describe.for([...new Set([process.execPath, real?.node ?? process.execPath])])("on %s", (node) => {
  const env = { PATH: path.dirname(node) };
  const typed = {
    [`${HOOK_DIR}/handler.ts`]:
      'import { n } from "./n.ts";\nexport default (e: any) => e.messages.push(`${n}`);',
    [`${HOOK_DIR}/n.ts`]: "export const n: number = 1;",
  };

  test("TypeScript runs, saved or not, and each failure has its line", async () => {
    const { run } = await testBench(HANDLER, { env, files: typed });
    expect(await run()).toMatchObject({ outcome: "ok", messages: ["1"], node: { path: node } });
    for (const [handler, stage, error] of [
      ["type A = 1;\nexport default (e: { x: A }) => e.x.y;", "handler", /^TypeError/],
      ["const a: number = 1;\nmodule.exports = () => a.b.c;", "handler", /^TypeError/],
      ["\nenum A { b }", "import", /enum is not supported/],
      ['\nimport "./gone.ts";', "import", /Cannot find module/],
      ['\nimport { m } from "./n.ts"; m;', "import", /export named 'm'/],
    ] as const) {
      const result = await run({ draft: { handler } });
      expect(result, handler).toMatchObject({
        stage,
        error: expect.stringMatching(error),
        handlerPlace: { line: 2 },
      });
    }
  });

  test("JavaScript's syntax errors have their line, and a missing export is named", async () => {
    const { run } = await testBench("export default () => {\n  let = = 1;\n};\n", { env });
    expect(await run()).toMatchObject({ stage: "import", durationMs: null, errorPlace: { line: 2 } });
    const { error } = await run({ draft: { handler: "export const handle = () => {};" } });
    expect(error).toBe("The export `default` is not a function. The file exports `handle`.");
  });
});

test.skipIf(!real)(
  "the real session-memory hook writes its note of the sample in the scratch folder",
  async () => {
    const env = {
      PATH: path.dirname(real.node),
      OPENCLAW_BUNDLED_HOOKS_DIR: path.join(real.packageDir, "dist/bundled"),
    };
    const { run, home } = await testBench(HANDLER, { env });
    const { outcome, workspace } = await run({ id: "session-memory", timeoutMs: 120_000 });
    expect(outcome).toBe("ok");
    expect(workspace.files).toMatchObject([
      { path: expect.stringMatching(/^memory\/.*\.md$/), text: expect.stringContaining("design review") },
    ]);
    expect(existsSync(path.join(home, ".openclaw/workspace"))).toBe(false);
  },
);

describe("hookscope test", () => {
  const ECHO = `export default ({ context, messages }) => {
  if (context.content === "fail") throw new Error("as asked");
  messages.push(context.channelId + " " + context.content);
};`;

  test("takes a payload, saves and replays it, and fails with the handler", async () => {
    const payload = '\uFEFF// A greeting\r\n{ "context": { "content": "안녕", }, }\r\n';
    const files = { ...hookFiles(HOOK_DIR, { events: ["message:received"] }, ECHO), "in.json": payload };
    const { env } = layOut({ config: {}, files }).host;
    const cli = (line: string, input?: string) => runCli([...line.split(" "), "--offline"], { env, input });

    const first = await cli("test a --payload in.json --save hello --json");
    expect(first).toMatchObject({ code: 0, stderr: `${SIDE_EFFECTS}\n` });
    const result = JSON.parse(first.stdout);
    expect(result).toMatchObject({ hook: "a", outcome: "ok", messages: ["telegram 안녕"], error: null });
    expect((await cli("test a --input hello")).stdout).toMatch(/Not delivered.*\n {2}telegram 안녕/);

    const replayed = await cli(`test a --replay ${result.rowId} --payload -`, '{"content": "fail"}');
    expect(replayed).toMatchObject({ code: 1, stderr: expect.stringContaining("really was: content") });
    expect(replayed.stdout).toContain("as asked\n  at ~/.openclaw/hooks/a/handler.js:2");

    expect(await cli("test a --payload -", '{\n"a": ]')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("line 2"),
    });
    expect(await cli("test a --read-only")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("--read-only"),
    });
    expect((await cli("events")).stdout.match(/\[test\]/g)).toHaveLength(3);
  });

  test("takes a spinning handler, its child and its folder along when it is killed", async () => {
    const handler = `import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
export default ({ context }) => {
  writeFileSync("seen", JSON.stringify([context.workspaceDir, process.pid, spawn("sleep", ["60"]).pid]));
  for (const end = Date.now() + 90_000; Date.now() < end; );
};`;
    const { host, home } = layOut({ config: {}, files: hookFiles(HOOK_DIR, {}, handler) });
    const args = [path.join(checkout, "bin/hookscope.js"), "test", "a", "--offline", "--timeout", "120s"];
    const cli = spawn(process.execPath, args, { ...host, stdio: "ignore" });
    await expect.poll(() => readText(path.join(home, "seen")), PATIENTLY).toBeTruthy();
    const [scratch, ...pids] = JSON.parse(readText(path.join(home, "seen")));
    const left = () => [existsSync(scratch), ...pids.map(isAlive)];
    expect(left()).toEqual([true, true, true]);

    cli.kill("SIGKILL");
    await expect.poll(left, PATIENTLY).toEqual([false, false, false]);
  });
});
