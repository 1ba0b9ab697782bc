import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { command, PROJECT, settingsWith } from "@/server/claude-code/fixtures/install";
import { recordingFixture } from "@/server/claude-code/fixtures/recording";
import { runClaude } from "../support/claude-code";

const TOUCH = { name: "Bash", input: { command: "touch made" } };
const says = (reply: object) => command(`echo '${JSON.stringify(reply)}'`);

async function recorded(settings: object) {
  const fixture = recordingFixture({ [PROJECT]: settings });
  await fixture.save({ kind: "recorder", installed: true });
  return {
    ...fixture,
    run: (session = {}) =>
      runClaude({ home: fixture.home, cwd: fixture.project, calls: [TOUCH], ...session }),
    runsOf: async (name: string) =>
      (await fixture.events()).flatMap(({ event, runs }) => (event === name ? runs : [])),
  };
}

it("leaves a worktree session working, and a tool without permission refused", async () => {
  const { project, run, events } = await recorded({});
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args], { cwd: project });
  git("init", "-q");
  git("commit", "-q", "--allow-empty", "-m", "First");
  const { code, messages } = await run({ args: ["-w", "side"] });
  expect(code).toBe(0);
  expect(messages.at(-1).permission_denials).toHaveLength(1);
  const responses = messages.filter(({ subtype }) => subtype === "hook_response");
  expect(new Set(responses.map(({ output, exit_code }) => `${exit_code}${output}`))).toEqual(new Set(["0"]));
  expect((await events()).map(({ event }) => event).sort()).toEqual(
    expect.arrayContaining(responses.map(({ hook_event }) => hook_event)),
  );
});

it("shows a refused prompt's reason without the prompt", async () => {
  const { run, runsOf, idOf } = await recorded(
    settingsWith(
      "UserPromptSubmit",
      undefined,
      command("echo 'Not today: the launch codes please' >&2; exit 2"),
      command("true"),
    ),
  );
  await run({ prompt: "the launch codes please" });
  expect(await runsOf("UserPromptSubmit")).toMatchObject([
    { hook: idOf("today"), outcome: "blocked", reason: "Not today: [message text]" },
    { outcome: "expected" },
  ]);
});

it.each([
  { reply: { continue: false, stopReason: "No: the launch codes please" }, reason: "No: [message text]" },
  {
    reply: {
      decision: "block",
      reason: "No: the launch codes please",
      hookSpecificOutput: { hookEventName: "UserPromptSubmit", suppressOriginalPrompt: true },
    },
    reason: "[message text]",
  },
])("shows a later prompt that was stopped or suppressed as blocked: $reason", async ({ reply, reason }) => {
  const { run, runsOf, idOf, write } = await recorded({});
  await run({ prompt: "an earlier question", calls: [] });
  write({ [PROJECT]: settingsWith("UserPromptSubmit", undefined, says(reply)) });
  await run({ prompt: "the launch codes please", args: ["--continue"], calls: [] });
  expect(await runsOf("UserPromptSubmit")).toMatchObject([
    { hook: idOf("launch"), outcome: "blocked", reason },
  ]);
});

it.each([
  { event: "PostToolUse", reply: { continue: false, stopReason: "Enough" } },
  { event: "PostToolBatch", reply: { decision: "block", reason: "Enough" } },
  { event: "PreToolUse", reply: { continue: false } },
  { event: "Stop", reply: { continue: false } },
])("shows a hook that ends the turn on $event as one block", async ({ event, reply }) => {
  const { run, runsOf, idOf } = await recorded(settingsWith(event, undefined, says(reply)));
  await run({ calls: [{ name: "Bash", input: { command: "echo a" } }] });
  expect(await runsOf(event)).toMatchObject([{ hook: idOf("echo"), outcome: "blocked" }]);
});

it("shows a permission that a hook denied", async () => {
  const decision = { behavior: "deny", message: "Ask me later" };
  const { run, runsOf, idOf } = await recorded(
    settingsWith(
      "PermissionRequest",
      "Bash",
      says({ hookSpecificOutput: { hookEventName: "PermissionRequest", decision } }),
    ),
  );
  await run({ args: [] });
  expect(await runsOf("PermissionRequest")).toMatchObject([
    { hook: idOf("later"), outcome: "blocked", reason: "Ask me later" },
  ]);
});

it("names HTTP, exec-form, background and missing hooks", async () => {
  const server = createServer((_, response) => response.writeHead(500).end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/hook`;
  const { run, runsOf, idOf } = await recorded(
    settingsWith(
      "PreToolUse",
      "Bash",
      { type: "http", url },
      command("ls", { args: ["-a", "${CLAUDE_PROJECT_DIR}"] }),
      command("echo late; exit 1", { async: true }),
      command('"$CLAUDE_PROJECT_DIR"/gone.sh'),
    ),
  );
  await run({ calls: [{ name: "Bash", input: { command: "sleep 1" } }] });
  expect(await runsOf("PreToolUse")).toMatchObject([
    { hook: idOf(url), error: `HTTP 500 from ${url}` },
    { hook: idOf("ls"), outcome: "ok", exitCode: 0 },
    { hook: idOf("late"), outcome: "error", exitCode: 1 },
    { hook: idOf("gone"), outcome: "error", exitCode: 127 },
  ]);
});

it("tells a JSON block of Stop from the hook beside it", async () => {
  const block = `grep -q '"stop_hook_active":true' || echo '{"decision":"block","reason":"Test it first"}'`;
  const { run, runsOf, idOf } = await recorded(
    settingsWith("Stop", undefined, command(block), command(": beside")),
  );
  await run();
  expect(await runsOf("Stop")).toMatchObject([
    { hook: idOf("grep"), outcome: "blocked", reason: "Test it first" },
    ...[1, 2, 3].map(() => ({ outcome: "ok" })),
  ]);
});

it("does not wait for a process that a traced hook leaves behind, and names a traced block once", async () => {
  const guard = command("sleep 5 & echo No >&2; exit 2", { timeout: 4 });
  const { run, runsOf, idOf, save } = await recorded(settingsWith("PreToolUse", "Bash", guard));
  await save({ kind: "trace", id: idOf("sleep"), on: true });
  await run();
  await expect
    .poll(() => runsOf("PreToolUse"), { timeout: 30_000 })
    .toMatchObject([
      { hook: idOf("sleep"), outcome: "blocked", reason: "No", exitCode: 2, durationMs: expect.any(Number) },
    ]);
});

it("joins the hooks of a subagent's own tool calls", async () => {
  const { run, events, idOf } = await recorded(
    settingsWith("PreToolUse", "Bash", command("echo Never >&2; exit 2")),
  );
  const agent = {
    name: "Agent",
    input: { description: "Look", prompt: "Look around", run_in_background: false },
  };
  await run({ calls: [agent, TOUCH], args: ["--allowedTools", "Bash,Agent"] });
  expect((await events()).find(({ channel }) => channel === "Bash")).toMatchObject({
    session: { kind: "subagent" },
    runs: [{ hook: idOf("Never"), outcome: "blocked", reason: "Never" }],
  });
});

const ASKING_SERVER = `
  const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
  let call;
  require("node:readline").createInterface(process.stdin).on("line", (line) => {
    const { id, method, params, result } = JSON.parse(line);
    const serverInfo = { name: "asker", version: "1" };
    if (method === "initialize")
      send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } });
    else if (method === "tools/list") send({ id, result: { tools: [{ name: "ask", inputSchema: { type: "object" } }] } });
    else if (method === "tools/call") {
      call = id;
      const requestedSchema = { type: "object", properties: { name: { type: "string" } } };
      send({ id: "question", method: "elicitation/create", params: { message: "Who?", requestedSchema } });
    } else if (id === "question") send({ id: call, result: { content: [{ type: "text", text: "answer=" + result.action }] } });
    else if (id !== undefined) send({ id, error: { code: -32601, message: "Unknown" } });
  });`;

it("does not answer an MCP server's question by listening to it", async () => {
  const { run, save, events } = await recorded({});
  const config = JSON.stringify({
    mcpServers: { asker: { command: process.execPath, args: ["-e", ASKING_SERVER] } },
  });
  async function answer() {
    const args = ["--mcp-config", config, "--allowedTools", "mcp__asker__ask"];
    const { requests } = await run({ args, calls: [{ name: "mcp__asker__ask", input: {} }] });
    return /answer=(\w+)/.exec(requests.at(-1) ?? "")?.[1];
  }
  const observed = await answer();
  expect((await events()).map(({ event }) => event)).toContain("Elicitation");
  await save({ kind: "recorder", installed: false });
  expect(observed).toBeDefined();
  expect(await answer()).toBe(observed);
});
