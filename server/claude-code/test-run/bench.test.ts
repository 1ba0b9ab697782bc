import { readFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { COMMON_INPUT, EVENTS } from "@/lib/claude-code/events";
import { CONTEXT_ONLY } from "@/lib/test-input-text";
import { openDesk } from "../changes";
import { benchFixture, serveHook } from "../fixtures/bench";
import { claudeFixture, command, PROJECT, settingsWith, USER } from "../fixtures/install";
import { judgeFilters, wouldRun } from "../would-run";
import { readAnswer } from "./effect";
import { factsFor, sampleOf } from "./samples";

const guard = (handler, matcher = "Bash") => ({ [PROJECT]: settingsWith("PreToolUse", matcher, handler) });
const printed = ({ output }) => output.chunks.map((chunk) => chunk.text).join("");
const inputOf = (context) => ({ sessionKey: "", context });

describe("a command", () => {
  test("runs in the project with its variables, and its block is a test row that no figure counts", async () => {
    const script = 'cat > seen.json; echo "$CLAUDE_PROJECT_DIR $MODE $API_TOKEN"; echo Not here >&2; exit 2';
    const { run, project, timeline } = await benchFixture(
      {
        "Demo 앱/.claude/settings.json": {
          env: { MODE: "strict", API_TOKEN: "s3cr3t-t0ken-value" },
          ...guard(command(script), "Edit|Write")[PROJECT],
        },
      },
      { project: "Demo 앱" },
    );
    const result = await run();
    expect(result).toMatchObject({ outcome: "blocked", exitCode: 2, error: null, match: { runs: "yes" } });
    expect(result.effect).toMatchObject({ kind: "blocks", reason: "Not here" });
    expect(printed(result)).toContain(`${project} strict `);
    expect(JSON.stringify(result)).not.toContain("s3cr3t");
    expect(JSON.parse(readFileSync(path.join(project, "seen.json"), "utf8"))).toMatchObject({
      tool_name: "Edit",
      cwd: project,
    });

    const row = await timeline.event(result.rowId);
    expect(row).toMatchObject({
      kind: "test",
      channel: "Edit",
      runs: [{ outcome: "blocked", reason: "Not here" }],
    });
    expect(JSON.stringify(row)).not.toMatch(/example\.ts|strict/);
    expect(await timeline.recentRuns()).toEqual(new Map());
    expect(await timeline.eventCounts()).toEqual([]);
  });

  test("with args has no shell, and one that cannot start has failed", async () => {
    const { run, project, write } = await benchFixture(
      guard(command("echo", { args: ["${CLAUDE_PROJECT_DIR}/a", "$HOME; true"] })),
    );
    expect(printed(await run())).toBe(`${project}/a $HOME; true\n`);
    write(guard(command("./absent", { args: [], onFailure: "block" })));
    expect(await run()).toMatchObject({ outcome: "error", effect: { kind: "blocks" } });
  });

  test("of a plugin knows its root", async () => {
    const { run, home } = await benchFixture({
      [USER]: { enabledPlugins: { "kit@shop": true } },
      ".claude/plugins/installed_plugins.json": {
        version: 2,
        plugins: { "kit@shop": [{ scope: "user", installPath: "<home>/kit" }] },
      },
      ".claude/plugins/known_marketplaces.json": {
        shop: { source: { source: "github", repo: "a/shop" }, installLocation: "<home>/shop" },
      },
      "shop/.claude-plugin/marketplace.json": { name: "shop", plugins: [{ name: "kit", source: "./kit" }] },
      "kit/hooks/hooks.json": settingsWith("Stop", undefined, command('echo "${CLAUDE_PLUGIN_ROOT}"')),
    });
    expect(printed(await run())).toBe(`${home}/kit\n`);
  });

  test("that is switched off runs all the same", async () => {
    const { run, look, host, dataDir } = await benchFixture(guard(command("echo parked")));
    const ids = look().hooks.map(({ entry }) => entry.id);
    await openDesk(host, dataDir).save(
      { kind: "switch", ids, on: false },
      { source: "cli", accept: () => true },
    );
    const result = await run();
    expect(printed(result)).toBe("parked\n");
    expect(result.notes.join()).toContain("switched off");
  });

  test("that spins, floods or leaves children is ended", async () => {
    const { run, write } = await benchFixture(guard(command("while :; do :; done", { timeout: 0.1 })));
    expect(await run()).toMatchObject({ outcome: "timeout", effect: { kind: "proceeds" } });
    write(guard(command("sleep 60")));
    expect(await run({ timeoutMs: 100 })).toMatchObject({
      outcome: "timeout",
      effect: null,
      notes: [expect.stringContaining("up to 10 min")],
    });
    expect(await run({}, AbortSignal.abort())).toMatchObject({
      error: "The run was cancelled.",
      effect: null,
    });
    write(guard(command("yes")));
    expect(await run()).toMatchObject({ outcome: "error", effect: null, output: { cut: true } });
    write(guard(command("sleep 60 &")));
    expect(await run()).toMatchObject({ outcome: "ok", notes: [expect.stringContaining("left processes")] });
  });

  test("runs for an input that it would not match, and says so", async () => {
    const { run } = await benchFixture(guard(command("true", { if: "Bash(git *)" })));
    const input = inputOf({ tool_name: "Bash", tool_input: { command: "ls" } });
    expect(await run({ input })).toMatchObject({ outcome: "ok", match: { runs: "no" } });
    await expect(run({ event: "pretooluse" })).rejects.toThrow("Did you mean `PreToolUse`?");
  });

  test("whose script is missing has failed, though it blocks", async () => {
    const { run, look } = await benchFixture(guard(command('sh "$CLAUDE_PROJECT_DIR"/gone.sh; exit 2')));
    expect(wouldRun(look(), "PreToolUse", { tool_name: "Bash" })).toMatchObject([
      { runs: "yes", reason: expect.stringContaining("does not exist") },
    ]);
    expect(await run()).toMatchObject({ outcome: "error", effect: { kind: "blocks" } });
  });

  test("is replayed with the sample's values in the marked gaps", async () => {
    const { run, bench } = await benchFixture(guard(command("true")));
    const input = inputOf({ tool_name: "Bash", tool_input: { command: "my private words", note: "more" } });
    const replay = await bench.replay((await run({ input })).rowId);
    expect(replay.input.context.tool_input).toEqual({ command: "git status", note: "(not recorded)" });
    const shown = CONTEXT_ONLY.format(replay.input);
    expect(replay.gaps.map(({ path }) => shown.split("\n")[CONTEXT_ONLY.lineOf(shown, path) - 1])).toEqual([
      expect.stringContaining('"command"'),
      expect.stringContaining('"note"'),
    ]);
  });
});

describe("an HTTP hook", () => {
  test("gets only the allowed variables, which are masked where they come back", async () => {
    let seen;
    const url = await serveHook(async (request, response) => {
      seen = { ...request.headers, body: JSON.parse(await text(request)) };
      response.end(JSON.stringify({ decision: "block", reason: `No, ${request.headers["x-team"]}` }));
    });
    const headers = { "X-Team": "${TEAM}", "X-Other": "a$OTHER" };
    const { run } = await benchFixture(guard({ type: "http", url, headers, allowedEnvVars: ["TEAM"] }), {
      env: { TEAM: "plain-words", OTHER: "withheld" },
    });
    const result = await run();
    expect(seen).toMatchObject({ "x-team": "plain-words", "x-other": "a", body: { tool_name: "Bash" } });
    expect(result).toMatchObject({ outcome: "blocked", httpStatus: 200 });
    expect(result.notes.join()).toContain("not in `allowedEnvVars`");
    expect(JSON.stringify(result)).not.toContain("plain-words");
  });

  test.each([
    ["never answers", () => {}, "timeout", "did not finish"],
    ["redirects", (response) => response.writeHead(302, { location: "/hook" }).end(), "error", "status 302"],
    ["sends too much", (response) => response.write("x".repeat(2 ** 21)), "error", "over 1 MiB"],
    ["hangs up", (response) => response.destroy(), "error", "request failed"],
  ])("whose server %s ends with the cause", async (_, answer, outcome, cause) => {
    const url = await serveHook((_, response) => answer(response));
    const { run } = await benchFixture(
      guard({ type: "http", url, timeout: outcome === "timeout" ? 0.1 : 10 }),
    );
    expect(await run()).toMatchObject({ outcome, error: expect.stringContaining(cause) });
  });
});

test("prompts and MCP inputs are filled in, and leave no row", async () => {
  const { run, write } = await benchFixture(guard({ type: "prompt", prompt: "Judge $ARGUMENTS now" }));
  const input = inputOf({ tool_name: "Bash", tool_input: { command: "echo $& $'" } });
  const result = await run({ input });
  expect(result).toMatchObject({ outcome: "expected", rowId: null, durationMs: null });
  expect(result.filledIn).toMatch(/^Judge \{.*"echo \$& \$'"\}\} now$/);
  write(guard({ type: "mcp_tool", server: "s", tool: "t", input: { line: "> ${tool_input.command}" } }));
  expect(JSON.parse((await run({ input })).filledIn)).toEqual({ line: "> echo $& $'" });
});

describe("a sample", () => {
  test("of each event has its subject, and only fields that the event has", () => {
    const install = claudeFixture().read();
    const everyEvent = [...COMMON_INPUT, "prompt_id", "permission_mode", "effort", "model", "context_window"];
    for (const { name, matches, fields } of EVENTS) {
      const keys = Object.keys(sampleOf(name, install).input.context);
      expect([...everyEvent, ...fields, "duration_ms", "background_tasks", "session_crons"], name).toEqual(
        expect.arrayContaining(keys),
      );
      expect(keys, name).toContain(matches?.field ?? fields[0]);
    }
  });

  test.each([
    ["PreToolUse", "mcp__notes__.*", undefined, "yes"],
    ["PreToolUse", "^(Write|Read)$", "Read(src/**/*.md)", "yes"],
    ["PostToolUse", undefined, "Bash(git push *)", "yes"],
    ["PreToolUse", "Edit", "Edit(~/notes/*)", "yes"],
    ["SessionStart", "compact", undefined, "yes"],
    ["SubagentStop", "reviewer", undefined, "yes"],
    ["FileChanged", ".env|.envrc", undefined, "yes"],
    ["PreToolUse", "edit", undefined, "no"],
  ])("of %s for the matcher %s and the rule %s matches: %s", (event, matcher, rule, runs) => {
    const install = claudeFixture({
      [PROJECT]: settingsWith(event, matcher, command("true", { if: rule })),
    }).read();
    const [entry] = install.hooks;
    expect(judgeFilters(entry, sampleOf(event, install, entry).input.context, install).runs).toBe(runs);
  });
});

const specific = (hookEventName, fields) =>
  JSON.stringify({ hookSpecificOutput: { hookEventName, ...fields } });

test.each([
  ["PreToolUse", 1, "", {}, "error", "proceeds", "Exit code 1 does not block"],
  ["PreToolUse", 1, "", { onFailure: "block" }, "error", "blocks", "onFailure"],
  ["PreToolUse", 2, "", { async: true }, "error", "proceeds", "background"],
  [
    "PreToolUse",
    2,
    specific("PreToolUse", { permissionDecision: "allow" }),
    {},
    "blocked",
    "blocks",
    "cannot undo",
  ],
  [
    "PreToolUse",
    1,
    specific("PreToolUse", { permissionDecision: "deny" }),
    {},
    "blocked",
    "blocks",
    "`deny`",
  ],
  [
    "PreToolUse",
    0,
    '{"permissionDecision":"deny"}',
    {},
    "ok",
    "proceeds",
    "only inside `hookSpecificOutput`",
  ],
  ["PreToolUse", 0, '{"decision":"deny"}', {}, "error", "proceeds", "`approve` or `block`"],
  ["PreToolUse", 0, 'hi\n{"decision":"block"}', {}, "ok", "proceeds", "other text too"],
  ["PermissionRequest", 2, "", {}, "error", "proceeds", "print a JSON decision"],
  ["PostToolUse", 2, "", {}, "blocked", "feedback", "has already run"],
  ["SessionStart", 0, "Rules", {}, "ok", "proceeds", '"context":"Rules"'],
  ["Stop", 2, "", {}, "blocked", "blocks", "stop_hook_active"],
  ["Stop", 1, "", { onFailure: "block" }, "error", "proceeds", "does nothing"],
  ["WorktreeCreate", 1, "", {}, "error", "blocks", "worktree fails"],
])("on %s, exit %i with %j and %j is %s and %s", (event, exitCode, stdout, fields, outcome, kind, words) => {
  const reading = readAnswer(factsFor(event), command("x", fields), { exitCode, stdout, stderr: "Why" });
  expect(reading).toMatchObject({ outcome, effect: { kind } });
  expect(JSON.stringify(reading)).toContain(words);
});
