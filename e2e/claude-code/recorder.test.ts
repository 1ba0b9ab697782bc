import { readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import type { TimelineEvent } from "@/lib/timeline";
import { command, PROJECT, USER } from "@/server/claude-code/fixtures/install";
import { recordingFixture } from "@/server/claude-code/fixtures/recording";
import { recorderStatus } from "@/server/claude-code/recorder/status";
import { runClaude } from "../support/claude-code";

const PROMPT = "my private plan for the weekend";
const CONTENT = "the private content of a file";
const TOKEN = "tok-0123456789abcdef";

const group = (matcher: string, ...hooks: unknown[]) => ({ matcher, hooks });
const says = (reply: object) => command(`echo '${JSON.stringify(reply)}'`);
const denies = (reason: string) =>
  says({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: reason,
    },
  });

const runsOf = (rows: TimelineEvent[], event: string, channel: string | null = null) =>
  rows.filter((row) => row.event === event && row.channel === channel).map(({ runs }) => runs);

it("joins what the observer saw with each hook's result, and keeps text out of the history", async () => {
  const { home, project, dataDir, save, events, idOf, read } = recordingFixture({
    [USER]: { env: { MY_TOKEN: TOKEN } },
    [PROJECT]: {
      hooks: {
        SessionStart: [group("", command("echo hello", { statusMessage: "Greeting" }))],
        UserPromptSubmit: [group("", command("cat >&2; exit 3"))],
        PreToolUse: [
          group(
            "Bash",
            command(": silent"),
            command('echo "bad $MY_TOKEN" >&2; exit 1'),
            command("sleep 30", { timeout: 0.1 }),
          ),
          group(
            "Write",
            command('[ -n "x" ]: 2>/dev/null; echo "Not allowed: $(cat)" >&2; exit 2'),
            command(": bystander"),
          ),
          group("Read", denies("No reading")),
        ],
        PostToolUse: [group("Bash", says({ decision: "block", reason: "Run the linter" }))],
        PostToolBatch: [group("", command("cat >&2; exit 5"))],
        SubagentStop: [group("", command("exit 4"))],
        Stop: [group("", command(`grep -q '"stop_hook_active":true' || { echo "Go on" >&2; exit 2; }`))],
      },
    },
  });
  await save({ kind: "recorder", installed: true });
  expect(recorderStatus(read()).state).toBe("waiting");
  const { stderr } = await runClaude({
    home,
    cwd: project,
    prompt: PROMPT,
    args: ["--allowedTools", "Bash,Read,Write,Agent"],
    calls: [
      { name: "Bash", input: { command: `echo ${CONTENT}` } },
      { name: "Write", input: { file_path: path.join(project, ".env"), content: CONTENT } },
      { name: "Read", input: { file_path: path.join(home, PROJECT) } },
      { name: "Agent", input: { description: "Look", prompt: PROMPT, run_in_background: false } },
    ],
  });
  expect(stderr).toBe("");

  const rows = await events();
  expect(recorderStatus(read())).toMatchObject({ state: "recording", spool: { bytes: 0 } });
  expect(rows.at(-1)).toMatchObject({ event: "SessionEnd", session: { agent: project }, runs: [] });
  expect(runsOf(rows, "SessionStart", "startup")).toMatchObject([
    [{ hook: idOf("hello"), outcome: "ok", exitCode: 0, withheldOutput: 6 }],
  ]);
  expect(runsOf(rows, "UserPromptSubmit")).toMatchObject([
    [{ outcome: "error", error: expect.stringContaining('"prompt":"[message text]"') }],
  ]);
  expect(runsOf(rows, "PreToolUse", "Bash")).toMatchObject([
    [
      { hook: idOf("silent"), outcome: "expected", durationMs: null },
      { hook: idOf("bad"), outcome: "error", error: "Exit code 1: bad ••••••" },
      { hook: idOf("sleep"), outcome: "timeout", error: "Timed out after 0.1 s" },
    ],
  ]);
  expect(runsOf(rows, "PreToolUse", "Write")).toMatchObject([
    [
      {
        hook: idOf("Not allowed"),
        outcome: "blocked",
        error: null,
        reason: expect.stringMatching(/^Not allowed: .*\/\.env/),
      },
      { hook: idOf("bystander"), outcome: "expected" },
    ],
  ]);
  expect(runsOf(rows, "PreToolUse", "Read")).toMatchObject([
    [{ hook: idOf("No reading"), outcome: "blocked", reason: "No reading" }],
  ]);
  expect(runsOf(rows, "PostToolUse", "Bash")).toMatchObject([
    [{ outcome: "blocked", reason: "Run the linter" }],
  ]);
  expect(runsOf(rows, "SubagentStop", "general-purpose")).toMatchObject([
    [{ hook: idOf("exit 4"), exitCode: 4 }],
  ]);
  expect(runsOf(rows, "Stop")).toMatchObject([
    [{ outcome: "blocked", reason: "Go on" }],
    [{ outcome: "ok" }],
  ]);
  expect(rows.find(({ channel }) => channel === "Write")).toMatchObject({
    failed: false,
    omitted: { "tool_input.content": { why: "text", length: CONTENT.length } },
  });

  expect(await events()).toEqual(rows);
  const stored = readdirSync(dataDir).filter((name) => name.startsWith("history"));
  const bytes = stored.map((name) => readFileSync(path.join(dataDir, name), "latin1")).join();
  expect(bytes).toContain("Run the linter");
  for (const secret of [PROMPT, CONTENT, TOKEN, "Hello from the mock"])
    expect(bytes.includes(secret)).toBe(false);
});

it("traces hooks without changing what they do, also once Hookscope is gone", async () => {
  const counter = command('echo once >> "$CLAUDE_PROJECT_DIR/count"');
  const { home, project, dataDir, save, events, idOf, read } = recordingFixture({
    [USER]: { hooks: { PreToolUse: [group("", counter)] } },
    [PROJECT]: {
      hooks: {
        PreToolUse: [group("Bash", counter, denies("It is late"), command("sleep 30", { timeout: 0.5 }))],
      },
    },
  });
  const ids = read().hooks.map(({ id }) => id);
  await save({ kind: "recorder", installed: true, recordText: true });
  for (const id of ids.slice(1)) await save({ kind: "trace", id, on: true });
  expect(read().hooks).toMatchObject(ids.map((id) => ({ id, traced: true })));
  const [guard, sleeper] = [idOf("late"), idOf("sleep")];

  async function isBlockedAfter(runs: number) {
    const { requests } = await runClaude({
      home,
      cwd: project,
      calls: [{ name: "Bash", input: { command: "ls -a" } }],
    });
    expect(requests.at(-1)).toContain("hook error: It is late");
    expect(readFileSync(path.join(project, "count"), "utf8")).toBe("once\n".repeat(runs));
  }

  await isBlockedAfter(1);
  const rows = (await events()).filter(({ event }) => event === "PreToolUse");
  expect(rows).toMatchObject([
    {
      context: { tool_input: { command: "ls -a" } },
      runs: [
        { hook: ids[1], outcome: "ok", exitCode: 0, durationMs: expect.any(Number) },
        { hook: guard, outcome: "blocked", reason: "It is late", stdout: expect.stringContaining('"deny"') },
        { hook: sleeper, outcome: "timeout" },
      ],
    },
  ]);

  for (const folder of [dataDir, path.join(home, ".claude", "hookscope")])
    rmSync(folder, { recursive: true });
  await isBlockedAfter(2);
});
