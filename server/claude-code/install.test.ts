import { symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { MASK } from "@/lib/settings";
import { ENABLED_PLUGINS, FRONTMATTER_CASES, marking, PLUGIN_CASES } from "./fixtures/cases";
import { claudeFixture, command, LOCAL, PROJECT, settingsWith, USER } from "./fixtures/install";
import { loadedHooks } from "./fixtures/loaded";
import { marketplace } from "./fixtures/plugins";
import { readInstall } from "./install";
import { isInstalled, locate } from "./locate";
import { matchesSubject } from "./match";
import { parkedFile } from "./parked";
import { knownProjects } from "./projects";
import { wrap } from "./recorder/trace";

const onStop = (...handlers: unknown[]) => settingsWith("Stop", undefined, ...handlers);
const hooksOf = (settings: unknown) => claudeFixture({ [USER]: settings }).read().hooks;

describe("places", () => {
  test("a project that is the home folder lists nothing twice", () => {
    const contents = { [USER]: onStop(command("a")), ".claude/skills/b/SKILL.md": marking("b") };
    const { hooks } = claudeFixture(contents, { project: "." }).read();
    expect(hooks.map(({ scope }) => scope)).toEqual(["user", "skill"]);
  });

  test("of the git root, only local settings count", () => {
    const contents = { "app/.git/HEAD": "", [PROJECT]: onStop(command("a")), [LOCAL]: onStop(command("b")) };
    expect(claudeFixture(contents, { project: "app/sub" }).read().hooks).toMatchObject([{ command: "b" }]);
  });

  test("CLAUDE_CONFIG_DIR moves the state file too", () => {
    const { host, home } = claudeFixture();
    const moved = { ...host, env: { ...host.env, CLAUDE_CONFIG_DIR: path.join(home, "other") } };
    expect(locate(moved).stateFile).toBe(path.join(home, "other/.claude.json"));
    expect([isInstalled(host), isInstalled(moved)]).toEqual([true, false]);
  });

  test("drafts stand in for files", () => {
    const { host, home, dataDir } = claudeFixture({ [USER]: onStop(command("a")) });
    const drafts = new Map([
      [path.join(home, USER), null],
      [path.join(home, LOCAL), JSON.stringify(onStop(command("b")))],
    ]);
    expect(readInstall({ ...host, drafts }, dataDir).hooks).toMatchObject([{ command: "b", scope: "local" }]);
  });
});

describe("projects", () => {
  const trusting = (dir: string) => ({
    ".claude.json": { projects: { [`<home>/${dir}`]: { hasTrustDialogAccepted: true } } },
  });
  const repository = { "work/app/.git/HEAD": "" };
  const worktree = {
    "tree/.git": "gitdir: <home>/work/app/.git/worktrees/tree\n",
    "work/app/.git/worktrees/tree/commondir": "../..\n",
  };

  test.each<[string, string, Record<string, unknown>, boolean | null]>([
    ["another folder", "work/app", trusting("other"), false],
    ["a parent", "work/app", trusting("work"), true],
    ["a parent outside the repository", "work/app", { ...repository, ...trusting("work") }, false],
    ["the repository", "work/app/sub", { ...repository, ...trusting("work/app") }, true],
    ["a worktree's checkout", "tree", { ...worktree, ...trusting("work/app") }, true],
    ["a damaged file", "work/app", { ".claude.json": "{" }, null],
  ])("trust from %s", (_, project, contents, trusted) => {
    expect(claudeFixture(contents, { project }).read().trusted).toBe(trusted);
  });

  test("only folders that exist are offered, and nothing else is taken from the state file", () => {
    const projects = {
      "<home>/app": { mcpServers: { key: "kept-out" } },
      "<home>/gone": {},
      "<home>/앱": null,
    };
    const { host, home, read } = claudeFixture({
      ".claude.json": { primaryApiKey: "kept-out", projects },
      "앱/a": "",
    });
    expect(knownProjects(host)).toEqual([path.join(home, "앱"), path.join(home, "app")]);
    expect(JSON.stringify(read())).not.toContain("kept-out");
  });
});

test.each(["directory", "github"] as const)("plugins from a %s marketplace", (kind) => {
  const install = claudeFixture({
    ...marketplace(kind, PLUGIN_CASES),
    [USER]: { enabledPlugins: ENABLED_PLUGINS },
  }).read();
  const expected = Object.values(PLUGIN_CASES).flatMap(({ loads = [], inPlace = [] }) =>
    kind === "directory" ? [...loads, ...inPlace] : loads,
  );
  expect(
    loadedHooks(install)
      .map((hook) => hook.command)
      .sort(),
  ).toEqual(expected.sort());
  expect(install.hooks.find((hook) => hook.command === "off")?.plugin).toMatchObject({
    enabled: false,
    switchedAt: { scope: "user" },
  });
});

describe("frontmatter", () => {
  test.each(Object.entries(FRONTMATTER_CASES))("written as %s", (name, [write, loads]) => {
    const install = claudeFixture({ [`.claude/skills/${name}/SKILL.md`]: write(name) }).read();
    expect(loadedHooks(install)).toHaveLength(loads ? 1 : 0);
    expect(install.files.at(-1)?.skipped === null).toBe(loads);
  });

  test("the user's skill hides the project's, and the project's subagent hides the user's", () => {
    const files = ["skills/a/SKILL.md", "agents/a.md"].flatMap((file) => [
      `.claude/${file}`,
      `app/.claude/${file}`,
    ]);
    const { home, read } = claudeFixture(Object.fromEntries(files.map((file) => [file, marking("a")])));
    expect(loadedHooks(read()).map(({ file, line }) => [path.relative(home, file), line])).toEqual([
      [".claude/skills/a/SKILL.md", 7],
      ["app/.claude/agents/a.md", 7],
    ]);
  });

  test("is never run as code, and loops of links or aliases end", () => {
    const { home, read } = claudeFixture({
      ".claude/commands/code.md": "---js\n{ hooks: (globalThis.ranFrontmatter = true) }\n---\n",
      ".claude/commands/loop.md": "---\nhooks: &a\n  Stop: *a\n---\n",
    });
    symlinkSync(path.join(home, ".claude/commands"), path.join(home, ".claude/commands/again"));
    expect(read().files.filter(({ format }) => format === "frontmatter")).toMatchObject([
      { skipped: { cause: "limit" } },
    ]);
    expect("ranFrontmatter" in globalThis).toBe(false);
  });
});

describe("ids", () => {
  test("outlast a change of matcher, `if`, timeout or tracing, but not of command or event", () => {
    const { write, read } = claudeFixture();
    const idOf = (event: string, matcher: string, handler: object) => {
      write({ [USER]: settingsWith(event, matcher, handler) });
      return read().hooks[0]?.id;
    };
    const id = idOf("PreToolUse", "edit", command("./guard.sh"));
    expect(id).toMatch(/^guard-[\da-f]{6}$/);
    expect(idOf("PreToolUse", "Edit", command(wrap("./guard.sh"), { if: "Edit", timeout: 5 }))).toBe(id);
    expect(idOf("PreToolUse", "edit", command("./guard.sh -v"))).not.toBe(id);
    expect(idOf("PostToolUse", "edit", command("./guard.sh"))).not.toBe(id);
  });

  test("twins count up around a parked one", () => {
    const { home, host, dataDir, read } = claudeFixture({ [USER]: onStop(command("a"), command("a")) });
    const [id] = read().hooks.map((hook) => hook.id);
    const parked = {
      id,
      file: path.join(home, USER),
      event: "Stop",
      group: {},
      handler: command("a"),
      twins: 2,
    };
    const drafts = new Map([[parkedFile(dataDir), JSON.stringify({ format: 1, hooks: [parked] })]]);
    expect(
      readInstall({ ...host, drafts }, dataDir).hooks.map((hook) => [
        hook.id.replace(String(id), ""),
        hook.parked,
      ]),
    ).toEqual([
      ["-2", false],
      ["-3", false],
      ["", true],
    ]);
  });
});

const TOKEN = "ghp_a1B2c3D4e5F6g7H8i9J0k1L2";

test.each<[object, string]>([
  [command("x", { statusMessage: "Checking types..." }), "Checking types"],
  [command('python3 "$CLAUDE_PROJECT_DIR"/.claude/hooks/protect_files.py'), "protect_files"],
  [command("uv run --quiet ~/훅/검사.py"), "검사"],
  [command("jq -r .tool_input.file_path | xargs npx prettier@3 --write"), "prettier"],
  [command('cd "$CLAUDE_PROJECT_DIR" && npm run lint 2>&1 | head'), "npm lint"],
  [command("bash -c 'ruff format .'"), "ruff format"],
  [command('bash -c "cargo fmt"'), "cargo fmt"],
  [command('python3 -c "import sys; sys.exit(2)"'), "python3"],
  [command("node", { args: ["${CLAUDE_PLUGIN_ROOT}/run.js", "session-start"] }), "run session-start"],
  [command("cat docs/HANDOVER.md"), "cat HANDOVER.md"],
  [command(`API_TOKEN=${TOKEN} ./notify.sh`), "notify"],
  [command(`echo ${TOKEN}`), "echo"],
  [{ type: "http", url: `https://me:${TOKEN}@hooks.example.com/${TOKEN}` }, "POST hooks.example.com"],
  [{ type: "mcp_tool", server: "notes", tool: "save" }, "notes/save"],
  [
    { type: "prompt", prompt: "Check that all tasks are done. Input: $ARGUMENTS" },
    "Check that all tasks are done",
  ],
  [
    { type: "agent", prompt: "Verify that every changed function in the repository has a test" },
    "Verify that every changed function in the…",
  ],
  [command(`./deep.sh; ${"$(".repeat(5000)}`), "deep"],
  [{ type: "command" }, "Unnamed hook"],
])("the name of hook %#", (handler, name) => {
  expect(hooksOf(onStop(handler))[0]?.name).toBe(name);
});

test("secrets are masked wherever they turn up, and paths and references are not", () => {
  const headers = {
    Authorization: "Bearer header-words",
    "X-Other": "Bearer $FROM_ENV",
    "Content-Type": "application/json",
  };
  const settings = {
    env: { NOTIFY: "setting words", HOOKS_DIR: "/opt/my-hooks" },
    ...onStop(
      { type: "http", url: "http://localhost:1/", headers },
      command("x", { args: ["--password", "argument-words"] }),
      command("y --token flag-words -H 'X-Api-Key: curl-words'"),
    ),
  };
  const { mask } = claudeFixture({ [USER]: settings }, { env: { MY_SECRET: "inherited-words" } }).read();
  const secrets = [
    "setting words",
    "setting%20words",
    "header-words",
    "argument-words",
    "flag-words",
    "curl-words",
    "inherited-words",
    TOKEN,
  ];
  expect(secrets.map(mask)).toEqual(secrets.map(() => MASK));
  const plain = "/opt/my-hooks/a.sh application/json $FROM_ENV http://localhost:1/";
  expect(mask(plain)).toBe(plain);
});

describe("matchers", () => {
  test.each([undefined, "", "*", "Bash", "Edit, Bash", "Edit|Bash", "as.", "Ba*"])(
    "%j takes Bash",
    (matcher) => {
      expect(matchesSubject("PreToolUse", matcher, "Bash")).toBe(true);
    },
  );

  test.each(["bash", "Bas", "Bash(touch *)", "(", " ", "Edit Bash"])("%j misses Bash", (matcher) => {
    expect(matchesSubject("PreToolUse", matcher, "Bash")).toBe(false);
  });

  test("a tool's former name works, and an event without a subject ignores its matcher", () => {
    expect(matchesSubject("PreToolUse", "^Task$", "Agent")).toBe(true);
    expect(matchesSubject("Stop", "(", "anything")).toBe(true);
  });

  test("a regex that would never finish is given up", () => {
    expect(matchesSubject("PreToolUse", "^(a+)+$", `${"a".repeat(60)}!`)).toBeUndefined();
  });
});
