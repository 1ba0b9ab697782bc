import { execFileSync } from "node:child_process";
import path from "node:path";
import { describe, expect, test } from "vitest";
import {
  ENABLED_PLUGINS,
  FRONTMATTER_CASES,
  marking,
  PLUGIN_CASES,
} from "@/server/claude-code/fixtures/cases";
import {
  claudeFixture,
  command,
  LOCAL,
  PROJECT,
  settingsWith,
  USER,
  type Contents,
} from "@/server/claude-code/fixtures/install";
import { loadedHooks } from "@/server/claude-code/fixtures/loaded";
import { HOOKS, MANIFEST, marketplace } from "@/server/claude-code/fixtures/plugins";
import { CHECKED_SETTINGS } from "@/server/claude-code/read/setting-types";
import { runClaude } from "../support/claude-code";
import { expectSameListing, expectSameRuns, listingOf, marksIn, marksOf } from "../support/compare-reader";
import { randomSettings } from "../support/random-settings";

const seeds = (from: number, count: number) => Array.from({ length: count }, (_, index) => from + index);
const onStop = (name: string, more: object = {}) => ({
  ...settingsWith("Stop", undefined, command(name)),
  ...more,
});

test.each(seeds(100, 60))("listing, seed %i", async (seed) => {
  await expectSameListing(claudeFixture(randomSettings(seed)));
});

test.each(seeds(200, 30))("runs, seed %i", async (seed) => {
  await expectSameRuns(seed);
});

test.each(["directory", "github"] as const)("plugins from a %s marketplace", async (kind) => {
  await expectSameListing(
    claudeFixture({ ...marketplace(kind, PLUGIN_CASES), [USER]: { enabledPlugins: ENABLED_PLUGINS } }),
  );
});

test.each([["text"], [5], [0], [true], [null], [[]], [[5]], [["text"]], [{}]])(
  "every known setting as %j",
  async (value) => {
    const outer: Contents = {};
    const inner: Record<string, Contents> = {};
    for (const setting of CHECKED_SETTINGS) {
      const [key = "", member] = setting.split(".");
      if (member) (inner[key] ??= {})[member] = value;
      else outer[key] = value;
    }
    // The broken guard keeps Claude Code from acting on any of it.
    const guard = { hooks: { PreToolUse: 5 } };
    const fixture = claudeFixture({ [PROJECT]: { ...outer, ...guard }, [LOCAL]: { ...inner, ...guard } });
    const { errors } = await listingOf(fixture);
    const settingAt = (file: string, steps: unknown[]) =>
      steps.slice(0, file.endsWith("local.json") ? 2 : 1).join(".");
    const ours = fixture
      .read()
      .files.flatMap((file) => file.flaws.map(({ jsonPath }) => settingAt(file.path, jsonPath)));
    const theirs = errors.map(({ file, path: at }) => settingAt(file, at.split(".")));
    // The parts of these are judged with the whole.
    const comparable = (settings: string[]) =>
      [...new Set(settings)].filter((it) => !/^(statusLine|fileSuggestion|spinnerVerbs)/.test(it)).sort();
    expect(comparable(ours)).toEqual(comparable(theirs));
  },
);

describe("places", () => {
  test("a project that is the home folder", async () => {
    await expectSameListing(
      claudeFixture(
        { [USER]: onStop("user"), ".claude/settings.local.json": onStop("local") },
        { project: "." },
      ),
    );
  });

  test("CLAUDE_CONFIG_DIR", async () => {
    const fixture = claudeFixture({ [USER]: onStop("usual"), "other/settings.json": onStop("moved") });
    Object.assign(fixture.host.env, { CLAUDE_CONFIG_DIR: path.join(fixture.home, "other") });
    expect((await expectSameListing(fixture)).hooks).toHaveLength(1);
  });

  test.each(["app/sub", "tree"])("local settings at the git root, seen from %s", async (project) => {
    const fixture = claudeFixture(
      { [PROJECT]: onStop("root project"), [LOCAL]: onStop("root local", { disableAllHooks: false }) },
      { project },
    );
    const git = (...args: string[]) =>
      execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
        cwd: path.join(fixture.home, "app"),
        stdio: "ignore",
      });
    git("init");
    git("commit", "--allow-empty", "-m", "Start");
    git("worktree", "add", "../tree");
    fixture.write({
      [`${project}/.claude/settings.local.json`]: onStop("own local", { disableAllHooks: true }),
    });
    expect((await expectSameListing(fixture)).hooks).toHaveLength(2);
  });

  test("plugins among the skills", async () => {
    const plugin = (root: string, manifest: object = {}) => ({
      [`${root}/${MANIFEST}`]: { name: path.basename(root), ...manifest },
      [`${root}/${HOOKS}`]: onStop(root),
    });
    const fixture = claudeFixture({
      ...plugin(".claude/skills/mine"),
      ...plugin(".claude/skills/off"),
      ...plugin(".claude/skills/shy", { defaultEnabled: false }),
      ...plugin("app/.claude/skills/ours"),
      [USER]: { enabledPlugins: { "off@skills-dir": false } },
    });
    expect((await expectSameListing(fixture)).hooks).toHaveLength(2);
  });

  test.each(["utf16le", "latin1"] as const)("settings saved as %s", async (encoding) => {
    const text = (encoding === "utf16le" ? "\uFEFF" : "") + JSON.stringify(onStop("true", { note: "café" }));
    await expectSameListing(claudeFixture({ [USER]: Buffer.from(text, encoding) }));
  });
});

describe("frontmatter", () => {
  const cases = (place: (name: string) => string): Contents =>
    Object.fromEntries(
      Object.entries(FRONTMATTER_CASES).map(([name, [write]]) => [place(name), write(name)]),
    );
  const common = (files: Contents) => ({
    ...marketplace("directory", { tool: { files } }),
    [USER]: { enabledPlugins: { "tool@shop": true } },
    "app/.git/HEAD": "",
    "marks/.keep": "",
  });

  test("of skills and commands", async () => {
    const { home, project, read } = claudeFixture(
      {
        ...common({ "skills/packed/SKILL.md": marking("packed"), "commands/slash.md": marking("slash") }),
        ...cases((name) => `app/.claude/skills/${name}/SKILL.md`),
        ".claude/skills/same/SKILL.md": marking("same", { mark: "same-user" }),
        "app/sub/.claude/skills/same/SKILL.md": marking("same", { mark: "same-project" }),
        ".claude/commands/git/push.md": marking("push"),
      },
      { project: "app/sub" },
    );
    const install = read();
    const names = new Set(install.hooks.map(({ owner }) => owner?.name));
    const calls = [...names].map((skill) => ({ name: "Skill", input: { skill } }));
    await runClaude({ home, cwd: project, calls, args: ["--allowedTools", "Skill"] });
    expect(marksOf(loadedHooks(install))).toEqual(marksIn(home));
  });

  test("of subagents", async () => {
    const { home, project, read } = claudeFixture({
      ...common({ "agents/packed.md": marking("packed") }),
      ...cases((name) => `app/.claude/agents/${name}.md`),
      ".claude/agents/same.md": marking("same", { mark: "same-user" }),
      "app/.claude/agents/deep/other.md": marking("same", { mark: "same-project" }),
      ".claude/agents/vague.md": marking("vague", { head: "" }),
    });
    const install = read();
    for (const name of new Set(install.hooks.map(({ owner }) => owner?.name))) {
      const input = { subagent_type: name, description: "Test", prompt: "Go", run_in_background: false };
      await runClaude({
        home,
        cwd: project,
        calls: [{ name: "Agent", input }],
        args: ["--allowedTools", "Agent"],
      });
    }
    expect(marksOf(loadedHooks(install))).toEqual(marksIn(home));
  });
});
