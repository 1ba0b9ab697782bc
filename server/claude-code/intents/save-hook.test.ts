import { chmodSync, rmSync, statSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import type { Intent } from "@/lib/intent";
import { MASK } from "@/lib/settings";
import { openDesk } from "../changes";
import { deskFixture } from "../fixtures/desk";
import { command, LOCAL, PROJECT, settingsWith, USER } from "../fixtures/install";
import { observerHandler } from "../recorder/observer";
import { wrap } from "../recorder/trace";
import { lostHookProblems } from "./lost";

const PAIR = settingsWith("PreToolUse", "Bash", command("echo one", { mine: [1] }), command("echo two"));
const base = { kind: "save-hook", scope: "user", event: "PreToolUse", matcher: "Bash" } as const;

describe.concurrent("saving a hook", () => {
  it("creates one in a new file, moves it and deletes it, and undoes each", async () => {
    const { save, undo, idOf, jsonOf, textOf, listed } = deskFixture({ [USER]: PAIR });
    const original = textOf(USER);
    const created = await save({ ...base, scope: "local", handler: command("echo new") });
    expect(created.starts).toEqual([idOf("new")]);
    expect(jsonOf(LOCAL)).toEqual(settingsWith("PreToolUse", "Bash", command("echo new")));

    const moved = await save({ ...base, id: idOf("one"), scope: "project", handler: command("echo one") });
    expect(jsonOf(PROJECT)).toEqual(settingsWith("PreToolUse", "Bash", command("echo one", { mine: [1] })));
    expect(moved.diffs.map(({ action }) => action)).toEqual(["created", "edited"]);
    const deleted = await save({ kind: "delete-hook", id: idOf("two") });
    expect(listed()).toEqual(["echo one", "echo new"]);

    for (const change of [moved, created, deleted]) await undo(change);
    expect([textOf(USER), textOf(PROJECT), textOf(LOCAL)]).toEqual([original, null, null]);
  });

  it("splits a hook out of a shared group when its matcher changes, and keeps its id", async () => {
    const { save, idOf, jsonOf } = deskFixture({ [USER]: PAIR });
    const id = idOf("one");
    await save({ ...base, id, matcher: "Edit", handler: command("echo one", { timeout: 5 }) });
    const edited = { matcher: "Edit", hooks: [command("echo one", { mine: [1], timeout: 5 })] };
    expect(jsonOf(USER)).toEqual({
      hooks: { PreToolUse: [{ matcher: "Bash", hooks: [command("echo two")] }, edited] },
    });
    expect(idOf("one")).toBe(id);
  });

  it("leaves a parked hook off and a traced one traced", async () => {
    const { save, turn, idOf, read, listed } = deskFixture({
      [USER]: settingsWith("PreToolUse", "Bash", command(wrap("echo one"))),
    });
    await turn(false, "one");
    const { diffs } = await save({
      ...base,
      id: idOf("one"),
      scope: "local",
      handler: command("echo edited"),
    });
    expect(JSON.stringify(diffs)).toContain("echo edited");
    expect(listed()).toEqual(["-echo edited"]);
    const id = idOf("edited");
    await turn(true, "edited");
    expect(read().hooks).toMatchObject([{ id, scope: "local", traced: true, parked: false }]);
  });

  it("keeps secrets that come back masked, and shows none", async () => {
    const http = { type: "http", url: "http://localhost:1/a", headers: { "X-Key": "hunter2-header" } };
    const env = { DEPLOY: "hunter2-variable" };
    const hooks = settingsWith("PreToolUse", "Bash", http, command("ping --token hunter2-flag -v"));
    const { save, turn, idOf, read, desk } = deskFixture({ [USER]: JSON.stringify({ env, ...hooks }) });
    await save({ ...base, id: idOf("http"), handler: { ...http, headers: { "X-Key": MASK }, timeout: 3 } });
    await turn(false, "ping");
    await save({ ...base, id: idOf("ping"), handler: command(`ping --token ${MASK} --quiet`) });
    expect(read().hooks.map(({ handler }) => handler)).toEqual([
      { ...http, timeout: 3 },
      command("ping --token hunter2-flag --quiet"),
    ]);
    await expect(save({ ...base, id: idOf("ping"), handler: command(`echo ${MASK}`) })).rejects.toThrow(
      "mask of a secret",
    );
    expect(JSON.stringify(desk.history.page({ limit: 9 }))).not.toContain("hunter2");
  });

  it.each<[Partial<Extract<Intent, { kind: "save-hook" }>>, string]>([
    [{ event: "PreTooluse" }, "Did you mean `PreToolUse`"],
    [{ event: "SessionStart", handler: { type: "prompt", prompt: "Hi" } }, "no `prompt` hook"],
    [{ matcher: "(" }, "match nothing"],
    [{ handler: command("ls", { timeout: "5" }) }, "`timeout` must be a number"],
    [{ handler: { type: "http", url: "nowhere" } }, "whole URL"],
    [{ scope: "local" }, "not a JSON object"],
    [{ scope: "project" }, "`hooks.PreToolUse` is not a list"],
  ])("refuses %j", async (fields, message) => {
    const { save, textOf } = deskFixture({ [LOCAL]: "{ oops", [PROJECT]: { hooks: { PreToolUse: "x" } } });
    await expect(save({ ...base, handler: command("ls"), ...fields })).rejects.toThrow(message);
    expect([textOf(USER), textOf(LOCAL)]).toEqual([null, "{ oops"]);
  });

  it("refuses another program's kinds, and an undo of a hook that was edited since", async () => {
    const { save, undo, idOf } = deskFixture();
    await expect(save({ kind: "all-hooks" })).rejects.toThrow("does not apply");
    const created = await save({ ...base, handler: command("echo new") });
    await save({ kind: "patch-hook", id: idOf("new"), set: { timeout: 5 } });
    await expect(undo(created)).rejects.toThrow("has been edited");
  });
});

describe.concurrent("fixes", () => {
  const one = command("echo one");
  const stop = settingsWith("Stop", undefined, one);
  type Fix = (id: string, file: string) => Intent;
  const repair =
    (repair: "strict-json" | "wrap-handlers" | "park-stashed" | "enable-hooks"): Fix =>
    (_, file) => ({ kind: "repair-file", file, repair });

  it.each<[string, unknown, Fix, unknown, string]>([
    [
      "fields",
      settingsWith("Stop", "x", command("echo one $A", { if: "Bash", timeout: 4000 })),
      (id) => ({
        kind: "patch-hook",
        id,
        matcher: "",
        set: { timeout: 4 },
        remove: ["if"],
        replace: [{ from: " $A", to: "" }],
      }),
      settingsWith("Stop", undefined, { ...one, timeout: 4 }),
      "echo one",
    ],
    [
      "an event",
      settingsWith("stop", undefined, one),
      (_, file) => ({ kind: "rename-event", file, from: "stop", to: "Stop" }),
      stop,
      "echo one",
    ],
    [
      "a misplaced key",
      { hooks: { Stop: [{ timeout: 5, hooks: [one] }] } },
      (id) => ({ kind: "move-key", id, from: ["group", "timeout"], to: ["handler", "timeout"] }),
      settingsWith("Stop", undefined, { ...one, timeout: 5 }),
      "echo one",
    ],
    ["a bare handler", { hooks: { Stop: [one] } }, repair("wrap-handlers"), stop, "echo one"],
    ["a bare group", { hooks: { Stop: { hooks: one } } }, repair("wrap-handlers"), stop, "echo one"],
    [
      "comments",
      `// a\n{ /* b */ hooks: {'Stop': [{"hooks": [${JSON.stringify(one)},], }]}, // c\n}`,
      repair("strict-json"),
      stop,
      "echo one",
    ],
    [
      "stashed hooks",
      { model: "opus", _disabledHooks: stop.hooks },
      repair("park-stashed"),
      { model: "opus" },
      "-echo one",
    ],
    ["a stash in hooks", { hooks: { _disabled: stop.hooks } }, repair("park-stashed"), {}, "-echo one"],
    [
      "a mark",
      settingsWith("Stop", undefined, { ...one, enabled: false }),
      (id) => ({ kind: "park-marked", id }),
      {},
      "-echo one",
    ],
    ["disableAllHooks", { disableAllHooks: true, ...stop }, repair("enable-hooks"), stop, "echo one"],
  ])("corrects %s, and undoes that after another edit", async (_, settings, fix, fixed, hook) => {
    const { save, undo, idOf, pathOf, jsonOf, textOf, write, listed } = deskFixture({ [USER]: settings });
    const original = textOf(USER);
    const change = await save(fix(idOf("one"), pathOf(USER)));
    expect([jsonOf(USER), listed()]).toEqual([fixed, [hook]]);
    const undone = await undo(change);
    expect(textOf(USER)).toBe(original);
    if (typeof settings === "string") return;

    const redone = await undo(undone);
    write({ [USER]: { ...(jsonOf(USER) as object), theme: "dark" } });
    await undo(redone);
    expect(jsonOf(USER)).toEqual({ ...(JSON.parse(original ?? "") as object), theme: "dark" });
    expect(listed().join()).not.toContain("-");
  });

  it("names the hooks that a change starts or stops without touching them", async () => {
    const { save, undo, idOf, pathOf } = deskFixture({ [USER]: { disableAllHooks: true, ...stop } });
    const ids = [idOf("one")];
    const change = await save({ kind: "repair-file", file: pathOf(USER), repair: "enable-hooks" });
    expect(change).toMatchObject({ starts: ids, stops: [], others: ids });
    expect(await undo(change)).toMatchObject({ starts: [], stops: ids, others: ids });
  });

  it("splits a hook by its filters, and converts its script's line ends", async () => {
    const { save, idOf, read, textOf } = deskFixture({
      [USER]: settingsWith("PreToolUse", "Bash(a)|Edit", command("sh <home>/x.sh")),
      "x.sh": "ls\r\n",
    });
    await save({
      kind: "split-hook",
      id: idOf("x.sh"),
      filters: [{ matcher: "Edit" }, { matcher: "Bash", if: "Bash(a)" }],
    });
    expect(read().hooks.map(({ matcher, handler }) => [matcher, handler.if])).toEqual([
      ["Edit", undefined],
      ["Bash", "Bash(a)"],
    ]);
    await save({ kind: "unix-line-endings", id: idOf("x.sh") });
    expect(textOf("x.sh")).toBe("ls\n");
  });

  it("makes a script executable", async () => {
    const { save, undo, idOf, pathOf } = deskFixture({
      [USER]: settingsWith("Stop", "", command("<home>/x.sh")),
      "x.sh": "#!/bin/sh\n",
    });
    chmodSync(pathOf("x.sh"), 0o640);
    const change = await save({ kind: "make-executable", id: idOf("x.sh") });
    expect(change).toMatchObject({ starts: [idOf("x.sh")], warnings: [] });
    expect(statSync(pathOf("x.sh")).mode & 0o777).toBe(0o750);
    await undo(change);
    expect(statSync(pathOf("x.sh")).mode & 0o777).toBe(0o640);
  });
});

describe("changes from outside", () => {
  async function watched(contents: Parameters<typeof deskFixture>[0]) {
    const fixture = deskFixture(contents);
    await fixture.desk.noticeOutsideChanges();
    async function problemsAfter(more: Parameters<typeof fixture.write>[0]) {
      fixture.write(more);
      await fixture.desk.noticeOutsideChanges();
      return lostHookProblems(fixture.read(), fixture.desk.history);
    }
    return { ...fixture, problemsAfter };
  }

  it("restores what an installer erased, beside the installer's own hook", async () => {
    const recorder = observerHandler("/home/me/.claude/hookscope");
    const { problemsAfter, save, listed, read, idOf } = await watched({
      [USER]: settingsWith("Stop", "", command("echo one"), recorder),
      ".claude/hookscope/observe.sh": "",
    });
    const [problem] = await problemsAfter({ [USER]: settingsWith("Stop", "", command("installer start")) });
    expect(problem).toMatchObject({
      code: "hooks-lost",
      severity: "warning",
      fix: { intent: { kind: "restore-lost" } },
    });
    expect(problem?.message).toContain("`echo one`, and the recorder's hooks in `~/.claude/settings.json`");

    await save({ kind: "restore-lost" });
    expect([listed(), read().observers.length]).toEqual([["installer start", "echo one"], 1]);
    await save({ kind: "delete-hook", id: idOf("one") });
    expect(await problemsAfter({})).toEqual([]);
  });

  it("lets go of a loss that was meant, until that is undone or another follows", async () => {
    const { problemsAfter, save, undo } = await watched({ [USER]: PAIR });
    expect(
      await problemsAfter({ [USER]: settingsWith("Stop", "", command("installer start")) }),
    ).toHaveLength(1);
    await undo(await save({ kind: "dismiss-lost" }));
    expect(await problemsAfter({})).toHaveLength(1);
    await save({ kind: "dismiss-lost" });
    expect(await problemsAfter({})).toEqual([]);
    const [later] = await problemsAfter({ [USER]: {} });
    expect(later?.message).toContain("overwrote `installer` in");
  });

  it("notices a stale copy that takes back an edit, and lets it go after a week", async () => {
    const { problemsAfter, save, idOf, read } = await watched({ [USER]: PAIR });
    await save({ kind: "patch-hook", id: idOf("two"), set: { timeout: 5 } });
    expect(await problemsAfter({ [USER]: PAIR })).toHaveLength(1);
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 8 * 24 * 3600_000);
    expect(await problemsAfter({})).toEqual([]);
    clock.mockRestore();
    await save({ kind: "restore-lost" });
    expect(read().hooks.map(({ handler }) => handler.timeout)).toEqual([undefined, 5]);
  });

  it("is quiet about edits by hand and half-saved files, and undoes only what bears on hooks", async () => {
    const { problemsAfter, desk, undo, jsonOf } = await watched({ [USER]: PAIR });
    expect(await problemsAfter({ [USER]: '{"hooks":' })).toEqual([]);
    expect(await problemsAfter({ [USER]: { ...PAIR, model: "opus" } })).toEqual([]);
    expect(desk.history.all()).toEqual([]);
    const edited = settingsWith(
      "PreToolUse",
      "Bash",
      command("echo one", { mine: [1] }),
      command("echo two --loud"),
    );
    expect(await problemsAfter({ [USER]: { ...edited, model: "haiku", disableAllHooks: true } })).toEqual([]);
    await undo({ change: 1 });
    expect(jsonOf(USER)).toEqual({ ...PAIR, model: "haiku" });
  });

  it("keeps one history for all projects, with no entry for changing between them", async () => {
    const { problemsAfter, desk, host, dataDir, pathOf } = await watched({
      [PROJECT]: PAIR,
      "other/.claude/settings.json": PAIR,
    });
    const other = openDesk({ ...host, project: pathOf("other") }, dataDir);
    for (const each of [other, desk, other]) await each.noticeOutsideChanges();
    expect(desk.history.all()).toEqual([]);
    rmSync(pathOf("other/.claude/settings.json"));
    await other.noticeOutsideChanges();
    expect(await problemsAfter({})).toEqual([]);
    expect(desk.history.all()).toMatchObject([
      { source: "outside", title: "Change `echo one` and `echo two`" },
    ]);
  });
});
