import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { claudeFixture, command, PROJECT, USER } from "@/server/claude-code/fixtures/install";
import { survey } from "@/server/claude-code/survey";
import { sampleOf } from "@/server/claude-code/test-run/samples";
import { wouldRun } from "@/server/claude-code/would-run";
import { runClaude } from "../support/claude-code";

const linesIn = (file: string) =>
  existsSync(file)
    ? readFileSync(file, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
    : [];

const RULES = [
  ...[
    "Bash(git *)",
    "Bash(git push)",
    "Bash(git:*)",
    "Bash(git*)",
    "Bash(git * main)",
    "bash(git *)",
    "Write",
  ],
  ...["Edit(*.ts)", "Write(*.ts)", "Write(.env)", "Write(/.env)", "Write(src/*)", "Write(~/app/src/**)"],
];
const MATCHERS = ["Edit, Bash", "as.", "Bas", "^W"];
const COMMANDS = [
  ...[
    "git",
    "gitk",
    "git  push origin main",
    "ls | git push; ls",
    "A=1 timeout 5 git push",
    "/usr/bin/git push",
  ],
  ...["echo 'git push'", 'if true; then ("git" push > f); fi', "bash -c 'git push'", "ls $(git push)"],
];
const FILES = [".env", "a/.env", "src/b/c.TS", "x/src/a.ts"];

test("the hooks that would run are those that the real CLI runs", async () => {
  const logger = (name: string, fields = {}) => command(`cat >> <home>/${name}.log`, fields);
  const { home, project, read } = claudeFixture({
    [USER]: { hooks: { PreToolUse: [{ matcher: "Bash", hooks: [logger("twin")] }] } },
    [PROJECT]: {
      hooks: {
        PreToolUse: [
          // It blocks every call, so none of the commands is executed.
          { hooks: [command("cat >> <home>/all.log; exit 2"), logger("twin")] },
          { hooks: RULES.map((rule, index) => logger(`rule${index}`, { if: rule })) },
          ...MATCHERS.map((matcher, index) => ({ matcher, hooks: [logger(`matcher${index}`)] })),
        ],
      },
    },
  });
  const calls = [
    ...COMMANDS.map((command) => ({ name: "Bash", input: { command } })),
    ...FILES.map((file) => ({ name: "Write", input: { file_path: path.join(project, file), content: "" } })),
  ];
  await runClaude({ home, cwd: project, calls });

  const surveyed = survey(read());
  const logOf = new Map(surveyed.hooks.map(({ entry }) => [entry.id, /\w+\.log/.exec(entry.command)[0]]));
  const inputs = linesIn(path.join(home, "all.log"));
  expect(inputs).toHaveLength(calls.length);
  for (const input of inputs) {
    const candidates = wouldRun(surveyed, "PreToolUse", input);
    const logsOf = (answer: string) =>
      candidates.filter(({ runs }) => runs === answer).map(({ id }) => logOf.get(id));
    const ran = [...new Set(logOf.values())].flatMap((log) =>
      linesIn(path.join(home, log)).flatMap(({ tool_use_id: id }) => (id === input.tool_use_id ? log : [])),
    );
    const call = JSON.stringify(input.tool_input);
    expect(logsOf("yes").sort(), call).toEqual(ran.filter((log) => !logsOf("maybe").includes(log)).sort());
    if (!call.includes("$(")) expect(logsOf("maybe"), call).toEqual([]);
  }
});

/** Of a list, the first member stands for all. */
function shapeOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.slice(0, 1).map(shapeOf);
  if (typeof value !== "object" || value === null) return typeof value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, shapeOf(member)]));
}

test("samples have the fields and types of the real CLI's inputs", async () => {
  const events =
    "SessionStart InstructionsLoaded UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure MessageDisplay Stop SessionEnd".split(
      " ",
    );
  const hooks = Object.fromEntries(
    events.map((event) => [event, [{ hooks: [command(`cat >> <home>/${event}.log`)] }]]),
  );
  const { home, project, read } = claudeFixture({ [PROJECT]: { hooks }, "app/CLAUDE.md": "Be brief." });
  const file_path = path.join(project, "a.txt");
  const calls = [
    { name: "Bash", input: { command: "echo a", description: "Print" } },
    { name: "Bash", input: { command: "false", description: "Fail" } },
    { name: "Write", input: { file_path, content: "x\n" } },
    { name: "Read", input: { file_path } },
    { name: "Edit", input: { file_path, old_string: "x", new_string: "y" } },
  ];
  await runClaude({ home, cwd: project, calls });

  const install = read();
  for (const event of events) {
    const inputs = linesIn(path.join(home, `${event}.log`));
    expect(inputs, event).not.toEqual([]);
    for (const input of inputs) {
      const { context } = sampleOf(event, install, { matcher: input.tool_name, handler: {} }).input;
      expect(shapeOf({ ...context, transcript_path: "" }), event).toEqual(shapeOf(input));
    }
  }
});
