import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { HOOK_DIR, testBench } from "@/e2e/support/test-bench";
import { MASK } from "@/lib/settings";
import { shownText } from "../editing/draft-text";

afterAll(removeHomes);

const SECRET = 'hunter2 "and"/mo\\re';

test("a disabled hook runs, and all that it did is told", async () => {
  const { run } = await testBench(`import { writeFileSync } from "node:fs";
export default (event) => {
  console.log("one"); console.error("둘"); console.log("three");
  event.messages.push(event.type + "/" + event.action + " " + (event.timestamp instanceof Date));
  event.context.self = event.context;
  event.context.senderId = 7;
  delete event.context.sessionEntry.chatType;
  writeFileSync(event.context.cfg.agents.defaults.workspace + "/note.md", "记录");
};`);
  const result = await run();
  expect(result).toMatchObject({
    hook: "a",
    outcome: "ok",
    error: null,
    durationMs: expect.any(Number),
    messages: ["command/new true"],
    replies: { delivered: true },
    notes: [],
    node: { version: process.version },
    workspace: { files: [{ path: "note.md", change: "added", bytes: 6, text: "记录" }], partial: false },
  });
  expect(result.output.chunks.map(({ stream, text }) => `${stream} ${text}`)).toEqual([
    "stdout one\n",
    "stderr 둘\n",
    "stdout three\n",
  ]);
  expect(result.contextChanges).toEqual([
    { path: "senderId", change: "changed", before: '"1234567"', after: "7" },
    { path: "sessionEntry.chatType", change: "removed", before: '"direct"' },
    { path: "self", change: "added", after: '"[circular]"' },
  ]);
  expect(existsSync(result.workspace.path)).toBe(false);
});

test("the environment is the gateway's, and neither secrets nor the config come back", async () => {
  const { run, timeline } = await testBench(
    `import { writeFileSync } from "node:fs";
export default ({ context, messages }) => {
  const { A, B, OWN, HOOKSCOPE_TOKEN } = process.env;
  const secret = context.cfg.hooks.internal.entries.a.env.OWN;
  messages.push([A, B, OWN, HOOKSCOPE_TOKEN].join(), "is " + secret);
  for (const part of [secret.slice(0, 5), secret.slice(5)]) { process.stdout.write(part); console.error("-"); }
  console.log({ secret }, JSON.stringify(secret));
  Object.assign(context, { secret, copy: context.cfg.hooks });
  context.cfg.ui.name = "Renamed";
  writeFileSync(context.workspaceDir + "/leak", secret);
  throw new Error("GET /" + encodeURIComponent(secret));
};`,
    {
      env: { HOOKSCOPE_TOKEN: "t" },
      files: { ".openclaw/.env": "A=a\n" },
      config: {
        ui: { name: "Private" },
        env: { vars: { B: "b" } },
        hooks: { internal: { entries: { a: { env: { OWN: SECRET } } } } },
      },
    },
  );
  const result = await run();
  expect(result).toMatchObject({ messages: ["a,b,,", `is ${MASK}`], error: `GET /${MASK}` });
  expect(result.output.chunks[0].text).toBe(`${MASK}{ secret: '${MASK}' } "${MASK}"\n`);
  expect(result.contextChanges).toEqual([
    { path: "secret", change: "added", after: `"${MASK}"` },
    { path: "copy", change: "added", after: '"[cfg]"' },
    { path: "cfg.ui.name", change: "changed" },
  ]);
  expect(JSON.stringify([result, await timeline.event(result.rowId)])).not.toMatch(/hunter2|Private|Renamed/);
});

test("a draft runs in the handler's place, with its secrets, and nothing is written there", async () => {
  const saved = `export default () => ${JSON.stringify("sk-0123456789")};\n`;
  const { run, home } = await testBench(saved, {
    config: { env: { vars: { KEY: "sk-0123456789" } } },
    files: { [`${HOOK_DIR}/helper.mjs`]: "\nexport function fail(text) {\n  throw new Error(text);\n}\n" },
  });
  const shown = shownText(saved, ["sk-0123456789"]).replace("export default", "const key =");
  const handler = `import { fail } from "./helper.mjs";\n${shown}export function other() {\n  fail(String(key() === process.env.KEY));\n}\n`;
  const document = hookFiles("a", { export: "other", events: ["message"] })["a/HOOK.md"];
  const dir = path.join(home, HOOK_DIR);

  const result = await run({ draft: { handler, document } });
  expect(result).toMatchObject({
    error: "true",
    draft: true,
    errorPlace: { file: path.join(dir, "helper.mjs"), line: 3 },
    handlerPlace: { file: path.join(dir, "handler.js"), line: 4 },
    notes: [expect.stringContaining("would not call this hook for `command:new`")],
  });
  expect(result.stack).not.toContain("test-child");
  expect(readdirSync(dir)).toEqual(["HOOK.md", "handler.js", "helper.mjs"]);
  expect(readFileSync(path.join(dir, "handler.js"), "utf8")).toBe(saved);
});

test("bootstrap records and the real workspace's files are compared", async () => {
  const { run, home } = await testBench(
    `import { appendFileSync, rmSync } from "node:fs";
export default ({ context: { bootstrapFiles, workspaceDir }, messages }) => {
  bootstrapFiles.push({ name: "A.md", path: "/A.md", content: "a", missing: false }, { name: "B.md" });
  rmSync(workspaceDir + "/old");
  setTimeout(() => { appendFileSync(workspaceDir + "/deep/log", "more"); messages.push("late"); });
};`,
    {
      files: {
        ".openclaw/workspace/old": "",
        ".openclaw/workspace/same": "",
        ".openclaw/workspace/deep/log": "x",
      },
    },
  );
  expect(await run({ event: "agent:bootstrap", workspace: "real" })).toMatchObject({
    outcome: "ok",
    messages: [],
    replies: { delivered: false },
    files: { added: ["/A.md"], removed: [], malformed: ['B.md has no "path".'] },
    notes: expect.arrayContaining([expect.stringContaining("too late")]),
    workspace: {
      path: path.join(home, ".openclaw/workspace"),
      files: [
        { path: "deep/log", change: "changed", bytes: 5, text: null },
        { path: "old", change: "removed" },
      ],
    },
  });
});

test("what cannot be run is refused with its cause", async () => {
  const { run } = await testBench("", {
    files: { ".openclaw/hooks/bare/HOOK.md": "---\nname: bare\n---\n" },
  });
  await expect(run({ event: "command:neww" })).rejects.toThrow("Did you mean `command:new`");
  await expect(run({ event: "command" })).rejects.toThrow("It is a family");
  await expect(run({ id: "nope" })).rejects.toThrow("no hook named");
  await expect(run({ id: "bare" })).rejects.toThrow("has no handler");
});
