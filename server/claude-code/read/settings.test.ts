import { mkdirSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { claudeFixture, command, LOCAL, MANAGED, PROJECT, settingsWith, USER } from "../fixtures/install";
import { loadedHooks } from "../fixtures/loaded";
import type { FlawCause } from "../model";

const groups = [{ hooks: [command("other")] }];
const sound = settingsWith("Stop", undefined, command("ok"));
const text = JSON.stringify(sound, null, 2);
const inHooks = (more: object) => ({ hooks: { ...sound.hooks, ...more } });

function read(content: unknown) {
  const install = claudeFixture({ [USER]: content }).read();
  return { ...install, file: install.files[0], loads: loadedHooks(install).map((hook) => hook.command) };
}

test.each<[string, unknown]>([
  ["a byte order mark", `\uFEFF${text}`],
  ["CRLF", text.replaceAll("\n", "\r\n")],
  ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["Korean and Chinese", { ...sound, 메모: "你好" }],
  ["a comment written as a key", inHooks({ "//": "note" })],
  ["an empty group", inHooks({ PreToolUse: [{ hooks: [] }] })],
  ["an empty guard list elsewhere", { ...sound, PreToolUse: [] }],
  ["a variable named like an event", { ...sound, env: { PreToolUse: "1" } }],
  ["a setting whose type is forgiven", { ...sound, theme: 5 }],
])("a file with %s is sound", (_, content) => {
  const { file, hooks, loads } = read(content);
  expect([file?.flaws, loads]).toEqual([[], ["ok"]]);
  expect(hooks[0]?.line).toBe(6);
});

test.each<[string, unknown, FlawCause, line: number]>([
  ["a comment", text.replace("\n", "\n// note\n"), "comment", 2],
  ["a trailing comma", text.replace('"ok"', '"ok",'), "trailing-comma", 8],
  ["a missing comma", text.replace('"command",', '"command"'), "syntax", 8],
  ["single quotes", text.replace('"ok"', "'ok'"), "syntax", 8],
  ["a mistyped setting", { model: 5, ...sound }, "mistyped-setting", 2],
  ["a mistyped inner setting", { permissions: { allow: "Read" }, ...sound }, "mistyped-setting", 3],
  ["a guard without its list", inHooks({ PreToolUse: [command("x")] }), "missing-hooks-array", 14],
  ["a guard that is no list", inHooks({ PermissionRequest: groups[0] }), "wrong-shape", 13],
  [
    "a guard with a list for a matcher",
    inHooks({ PreToolUse: [{ matcher: ["Bash"], hooks: [] }] }),
    "bad-matcher",
    15,
  ],
  [
    "a guard of no known type",
    inHooks({ PreSkillShellCommand: [{ hooks: [{ type: "x" }] }] }),
    "unknown-type",
    17,
  ],
  ["a guard beside `hooks`", { PreToolUse: groups, ...sound }, "misplaced-hooks", 2],
  ["a guard under another key", { _off: { PreToolUse: groups }, ...sound }, "misplaced-hooks", 2],
  ["a guard under another key in `hooks`", inHooks({ _off: { PreToolUse: groups } }), "misplaced-hooks", 13],
  ["groups of no event", { _off: groups, ...sound }, "misplaced-hooks", 2],
])("a file with %s is skipped, and its hooks are still listed", (_, content, cause, line) => {
  const { file, hooks, loads } = read(content);
  expect(file?.skipped).toMatchObject({ cause, line });
  expect(hooks.map((hook) => hook.command)).toContain("ok");
  expect(loads).toEqual([]);
});

test.each<[string, unknown, FlawCause]>([
  ["an unknown event", inHooks({ preToolUse: groups }), "unknown-event"],
  ["no inner list", inHooks({ PostToolUse: [command("other")] }), "missing-hooks-array"],
  ["no outer list", inHooks({ PostToolUse: groups[0] }), "wrong-shape"],
  ["a null matcher", inHooks({ PostToolUse: [{ ...groups[0], matcher: null }] }), "bad-matcher"],
  [
    "an unknown type",
    settingsWith("Stop", undefined, command("ok"), command("other", { type: "cmd" })),
    "unknown-type",
  ],
  [
    "a quoted timeout",
    settingsWith("Stop", undefined, command("ok"), command("other", { timeout: "5" })),
    "bad-field",
  ],
  ["a place beside `hooks`", { ...sound, Stop: groups }, "misplaced-hooks"],
  ["a place under another key", { ...sound, _off: { Stop: groups } }, "misplaced-hooks"],
])("a hook with %s is dropped alone", (_, content, cause) => {
  const { hooks, loads } = read(content);
  expect(hooks.find((hook) => hook.command === "other")?.dropped?.cause).toBe(cause);
  expect(loads).toEqual(["ok"]);
});

test.each<[string, unknown, FlawCause, RegExp]>([
  ["a list", "[]", "not-an-object", /a list/],
  ["cut short", text.slice(0, -1), "syntax", /ends before/],
  ["typographic quotes", "{“hooks”: {}}", "syntax", /typographic/],
  ["UTF-16 without its mark", Buffer.from(text, "utf16le"), "encoding", /UTF-8/],
  ["over 2 MiB", { note: "x".repeat(2 ** 21) }, "unreadable", /2 MiB/],
  ["nested without end", `{"a":${"[".repeat(50_000)}${"]".repeat(50_000)}}`, "limit", /100 levels/],
  ["too wide", { note: Array(50_001).fill(1) }, "limit", /50000 values/],
  [
    "too full",
    settingsWith("Stop", "", ...Array.from({ length: 2001 }, () => command("x"))),
    "limit",
    /2000 hooks/,
  ],
])("a file that is %s is refused with its cause", (_, content, cause, words) => {
  const { file, hooks } = read(content);
  expect([file?.skipped?.cause, hooks]).toEqual([cause, []]);
  expect(file?.skipped?.message).toMatch(words);
});

test("a folder in a file's place is reported", () => {
  const { home, read } = claudeFixture();
  mkdirSync(path.join(home, USER), { recursive: true });
  expect(read().files[0]?.skipped?.cause).toBe("unreadable");
});

test("of duplicate keys the last counts, and the first is pointed out", () => {
  const { file, hooks } = read(text.replace("\n", `\n"hooks": ${JSON.stringify({ Stop: groups })},\n`));
  expect(file).toMatchObject({ skipped: null, flaws: [{ cause: "duplicate-key", line: 2 }] });
  expect(hooks).toMatchObject([{ command: "ok", line: 7 }]);
});

test("unknown keys are kept", () => {
  const { hooks } = read({ hooks: { Stop: [{ note: 1, hooks: [command("ok", { enabled: false })] }] } });
  expect(hooks).toMatchObject([{ group: { note: 1 }, handler: { enabled: false } }]);
});

describe("switches", () => {
  const on = { disableAllHooks: true };
  const off = { disableAllHooks: false };

  test.each<[Record<string, unknown>, string | undefined]>([
    [{ [USER]: on }, "user"],
    [{ [USER]: on, [LOCAL]: off }, undefined],
    [{ [USER]: off, [PROJECT]: on }, "project"],
    [{ [USER]: on, [LOCAL]: { ...off, model: 5 } }, "user"],
    [{ [LOCAL]: off, [MANAGED]: on }, "managed"],
    [{ [MANAGED]: on, "managed/managed-settings.d/10-a.json": off }, undefined],
  ])("disableAllHooks in %j comes from %s", (contents, scope) => {
    expect(claudeFixture(contents).read().switches.disableAllHooks?.scope).toBe(scope);
  });

  test("the locks count only in managed settings", () => {
    const locks = { allowManagedHooksOnly: true, strictPluginOnlyCustomization: ["hooks"] };
    const switchesIn = (file: string) => claudeFixture({ [file]: locks }).read().switches;
    expect(Object.values(switchesIn(USER))).toEqual([null, null, null]);
    expect(switchesIn(MANAGED)).toMatchObject({
      allowManagedHooksOnly: { line: 2 },
      strictPluginOnlyCustomization: { line: 3 },
    });
  });
});

test("a managed file outlives a mistyped setting, and a broken guard costs only its hooks", () => {
  const install = claudeFixture({
    [MANAGED]: { ...inHooks({ PreToolUse: [5] }), allowManagedHooksOnly: true },
    "managed/managed-settings.d/a.json": { ...settingsWith("Stop", "", command("kept")), model: 5 },
    "managed/managed-settings.d/.hidden.json": sound,
  }).read();
  expect(loadedHooks(install).map((hook) => hook.command)).toEqual(["kept"]);
  expect(install.switches.allowManagedHooksOnly).not.toBeNull();
});
