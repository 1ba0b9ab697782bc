import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { ChangeHistory } from "@/server/changes/history";
import { fullReport } from "../findings";
import { deskFixture } from "../fixtures/desk";
import { command, LOCAL, MANAGED, PROJECT, settingsWith, USER } from "../fixtures/install";
import { survey } from "../survey";
import { claudeCodePlanner } from "./planner";

const STORE = ".hookscope/claude-code/parked.json";
const SETTINGS = `{
  "model": "opus",
  "hooks": {
    "PreToolUse": [
      { "matcher": "Bash", "hooks": [{ "type": "command", "command": "echo one" },
                                     { "type": "command", "command": "echo two" }] }
    ],
    "Stop": [{ "hooks": [{ "type": "command", "command": "echo three" }] }]
  }
}
`;

describe.concurrent("the switch", () => {
  it("parks a hook under the same id, through a link, and puts the same bytes back", async () => {
    const { turn, idOf, pathOf, textOf, listed } = deskFixture({
      "dotfiles/claude.json": SETTINGS,
      ".claude/x": "",
    });
    symlinkSync(pathOf("dotfiles/claude.json"), pathOf(USER));
    chmodSync(pathOf(USER), 0o640);
    const id = idOf("one");

    const off = await turn(false, "one");
    expect(off).toMatchObject({ starts: [], stops: [id], others: [], warnings: [] });
    expect(off.diffs.map(({ file }) => file)).toEqual([pathOf(USER)]);
    expect(idOf("one")).toBe(id);
    expect(statSync(pathOf(STORE)).mode & 0o777).toBe(0o600);
    await turn(false, "two", "three");
    expect(textOf(USER)).toBe('{\n  "model": "opus"\n}\n');
    expect(listed()).toEqual(["-echo one", "-echo two", "-echo three"]);

    expect((await turn(true, "one")).starts).toEqual([id]);
    await turn(true, "three", "two");
    expect([textOf("dotfiles/claude.json"), textOf(STORE)]).toEqual([SETTINGS, null]);
    expect(lstatSync(pathOf(USER)).isSymbolicLink()).toBe(true);
    expect(statSync(pathOf(USER)).mode & 0o777).toBe(0o640);
  });

  it("keeps each twin's id", async () => {
    const { save, read, textOf } = deskFixture({
      [USER]: settingsWith("Stop", undefined, command("ls"), command("ls")),
    });
    const [original, ids] = [textOf(USER), read().hooks.map(({ id }) => id)];
    const off = await save({ kind: "switch", ids: ids.slice(0, 1), on: false });
    expect(off.warnings.join()).toContain("still runs");
    expect(read().hooks.map(({ id, parked }) => [id, parked])).toEqual([
      [ids[1], false],
      [ids[0], true],
    ]);
    await save({ kind: "switch", ids, on: true });
    expect(textOf(USER)).toBe(original);
  });

  it("still works after other edits, after a reformatting and after the file is deleted", async () => {
    const { turn, write, textOf, jsonOf, pathOf } = deskFixture({ [USER]: SETTINGS });
    await turn(false, "two");
    write({ [USER]: textOf(USER)?.replace("opus", "haiku") });
    await turn(true, "two");
    expect(textOf(USER)).toBe(SETTINGS.replace("opus", "haiku"));

    await turn(false, "one");
    write({ [USER]: JSON.stringify(jsonOf(USER)) });
    await turn(true, "one");
    expect(textOf(USER)).toBe(JSON.stringify(JSON.parse(SETTINGS.replace("opus", "haiku"))));

    await turn(false, "one");
    rmSync(pathOf(USER));
    await turn(true, "one");
    expect(jsonOf(USER)).toEqual(settingsWith("PreToolUse", "Bash", command("echo one")));
  });

  it("lists a hook that has come back by itself once, as on", async () => {
    const { turn, write, listed, idOf, textOf, save } = deskFixture({ [USER]: SETTINGS });
    const id = idOf("one");
    await turn(false, "one");
    write({ [USER]: SETTINGS });
    expect([listed(), idOf("one")]).toEqual([["echo one", "echo two", "echo three"], id]);
    expect((await turn(true, "one")).diffs).toEqual([]);
    await turn(false, "one");
    await turn(true, "one");
    expect([textOf(USER), textOf(STORE)]).toEqual([SETTINGS, null]);

    await turn(false, "one");
    write({ [USER]: SETTINGS });
    await save({ kind: "delete-hook", id });
    expect(listed()).toEqual(["echo two", "echo three"]);
  });

  it.each([false, true])("loses no hook to a kill after the first write of turning on: %s", async (on) => {
    const { turn, idOf, host, dataDir, listed, textOf, write } = deskFixture({ [USER]: SETTINGS });
    write({ ".hookscope/claude-code/x": "" });
    if (on) await turn(false, "one");
    const planner = claudeCodePlanner(host, dataDir, new ChangeHistory(dataDir, "test"));
    const { edits } = await planner.plan({ kind: "switch", ids: [idOf("one")], on });
    expect(edits).toHaveLength(2);
    for (const { path, after } of edits.slice(0, 1)) writeFileSync(path, after ?? "");

    expect(listed()).toEqual(["echo one", "echo two", "echo three"]);
    await turn(false, "one");
    await turn(true, "one");
    expect(textOf(USER)).toBe(SETTINGS);
  });

  it.each(['{"format":1,"hooks":[{"id"', '{"format":2,"hooks":[]}', ""])(
    "never overwrites the store %j",
    async (damaged) => {
      const { turn, save, idOf, textOf, read, desk } = deskFixture({ [USER]: SETTINGS, [STORE]: damaged });
      expect(fullReport(survey(read()), desk.history).problems).toMatchObject([
        { code: "parked-unreadable" },
      ]);
      await expect(turn(false, "one")).rejects.toThrow(/parked\.json.*damaged/);
      expect(textOf(USER)).toBe(SETTINGS);
      await save({ kind: "delete-hook", id: idOf("one") });
      expect(textOf(STORE)).toBe(damaged);
    },
  );

  it("warns of git, and of a copy that keeps running", async () => {
    const { turn, save, project, read } = deskFixture({
      [PROJECT]: SETTINGS,
      [USER]: settingsWith("Stop", "", command("echo three")),
    });
    for (const args of [
      ["init", "-q"],
      ["add", "."],
    ])
      execFileSync("git", args, { cwd: project, env: { PATH: process.env.PATH, NODE_ENV: "test" } });
    const ids = read()
      .hooks.filter((it) => it.scope === "project" && it.event === "Stop")
      .map(({ id }) => id);
    expect((await save({ kind: "switch", ids, on: false })).warnings).toEqual([
      expect.stringContaining("still runs, since the user hook"),
      expect.stringContaining("shared through git"),
    ]);
    expect((await turn(false, "three")).warnings).toEqual([]);
    const local = await save({
      kind: "save-hook",
      scope: "local",
      event: "Stop",
      handler: command("echo four"),
    });
    expect(local.warnings).toEqual([expect.stringContaining(`Git does not ignore \`~/${LOCAL}\``)]);
  });

  it("says what to do about hooks that are not the user's", async () => {
    const { turn } = deskFixture({
      [MANAGED]: settingsWith("Stop", "", command("echo managed")),
      ".claude/skills/ship/SKILL.md": `---\nname: ship\n${"hooks: " + JSON.stringify(settingsWith("Stop", "", command("echo skill")).hooks)}\n---\n`,
      ".claude/skills/lint/.claude-plugin/plugin.json": { name: "lint" },
      ".claude/skills/lint/hooks/hooks.json": settingsWith("Stop", "", command("echo plugin")),
    });
    await expect(turn(false, "managed")).rejects.toThrow("set by an administrator");
    await expect(turn(false, "skill")).rejects.toThrow("frontmatter of `~/.claude/skills/ship/SKILL.md`");
    await expect(turn(false, "plugin")).rejects.toThrow("claude plugin disable lint@skills-dir");
  });

  it("undoes switches in any order, and puts every parked hook back at once", async () => {
    const { turn, undo, save, textOf } = deskFixture({ [USER]: SETTINGS });
    const [first, second] = [await turn(false, "one"), await turn(false, "two")];
    const undone = await undo(first);
    await turn(true, "two");
    expect(textOf(USER)).toBe(SETTINGS);
    expect((await undo(second)).diffs).toEqual([]);
    expect((await undo(undone)).stops).toEqual(first.stops);
    await save({ kind: "unpark-all" });
    expect([textOf(USER), textOf(STORE)]).toEqual([SETTINGS, null]);
  });
});
