import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { claudeFixture, command, PROJECT, settingsWith, USER } from "@/server/claude-code/fixtures/install";
import { runCli } from "../support/cli";
import { createHome, removeHomes } from "../support/home";

const OPENCLAW_WORDS = /openclaw|gateway|HOOK\.md/i;
const SECRET = "planted-settings-token";

function install(contents = {}) {
  const fixture = claudeFixture({
    [USER]: { env: { API_TOKEN: SECRET }, ...settingsWith("PreToolUse", "bash", command(`echo ${SECRET}`)) },
    [PROJECT]: settingsWith("SessionStart", undefined, command('sh "$CLAUDE_PROJECT_DIR/greet.sh"')),
    "app/greet.sh": "echo hello\n",
    ...contents,
  });
  const run = (args, cwd = fixture.project) => runCli(args.split(" "), { env: fixture.host.env, cwd });
  const json = async (args, cwd?) => JSON.parse((await run(`${args} --json`, cwd)).stdout);
  return { ...fixture, run, json };
}

test("with Claude Code alone, the commands are its own and name no other program", async () => {
  const { run, json, home } = install();
  const { hooks } = await json("list");
  expect(hooks).toMatchObject([
    {
      event: "PreToolUse",
      matcher: "bash",
      scope: "user",
      willLoad: false,
      problems: [{ severity: "error" }],
    },
    { event: "SessionStart", command: 'sh "$CLAUDE_PROJECT_DIR/greet.sh"', scope: "project", willLoad: true },
  ]);
  expect(JSON.stringify(hooks)).not.toContain(SECRET);
  const [broken, greet] = hooks;

  const before = readFileSync(`${home}/${USER}`, "utf8");
  const said = [];
  for (const [args, code, text] of [
    ["check", 1, "1 of 2 hooks meant to run cannot."],
    [`disable ${broken.id} --yes`, 0, "Saved as change 1"],
    ["check", 0, "1 hook meant to run"],
    ["undo --yes", 0, "Saved as change 2"],
    [`info ${greet.name}`, 0, "Script   ~/app/greet.sh"],
    ["events", 0, "No events yet"],
    ["events --demo --hook no-force-push --outcome blocked", 0, "PreToolUse"],
  ]) {
    const result = await run(args);
    expect(result, args).toMatchObject({ code, stdout: expect.stringContaining(text) });
    said.push(result.stdout, result.stderr);
  }
  expect(readFileSync(`${home}/${USER}`, "utf8")).toBe(before);
  expect(said.join("\n")).not.toMatch(OPENCLAW_WORDS);

  const help = (await run("--help")).stdout;
  expect(help).toContain("--project");
  expect(help).not.toMatch(/openclaw|gateway|pack/i);
  expect(await run("pack list")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("`hookscope pack` is only for OpenClaw. No OpenClaw install was found"),
  });
});

test("a check fails where there is no install, and names each place that it looked in", async () => {
  onTestFinished(removeHomes);
  const { code, stderr } = await runCli(["check", "--offline"], { env: { HOME: createHome() } });
  expect(code).toBe(1);
  expect(stderr).toMatch(/nothing to check\. No OpenClaw install .* No Claude Code install/);
});

test("with both, a flag chooses, and a flag of the other program is refused", async () => {
  const { run, json, home } = install({ ".openclaw/openclaw.json": {} });
  expect(await json("list --offline")).toHaveProperty("managedHooksDir");
  expect((await json("list --project app", home)).hooks).toHaveLength(2);
  for (const [args, message] of [
    ["list --runtime claude-code --agent main", "`--agent` is only for OpenClaw, not for Claude Code."],
    ["new x --project . --offline", "`--project` is only for Claude Code, not for OpenClaw."],
    ["check --project nowhere", "`--project` takes a folder, and there is none at `~/app/nowhere`."],
  ])
    expect(await run(args)).toEqual({ code: 1, stdout: "", stderr: `${message}\n` });
});
