import { expect, test } from "vitest";
import { attentionCount, findHeir, keepPlaces, searchHooks, summarizeHooks } from "./hook-list";

const hook = (id, rest = {}) => ({ id, name: id, source: "Managed", description: "", events: [], ...rest });
const ids = (hooks) => hooks.map(({ id }) => id);

test.each([
  ["NEW managed", ["memo"]],
  ["메모", ["memo"]],
  ["메ㅁ", ["memo"]],
  ["메모".normalize("NFD"), ["memo"]],
  ["通知", ["notify"]],
  ["ｎｏｔｉｆｙ", ["notify"]],
  ["  ", ["memo", "notify"]],
  ["memo notify", []],
])("searching for %j", (query, expected) => {
  const hooks = [
    hook("memo", { description: "대화를 메모로 저장", events: [{ name: "command:new" }] }),
    hook("notify", { description: "发送通知" }),
  ];
  expect(ids(searchHooks(hooks, query))).toEqual(expected);
});

test("pinned hooks keep their order, even out of the filter, until they are gone", () => {
  const [a, b, c] = ["a", "b", "c"].map((id) => hook(id));
  expect(ids(keepPlaces(["b", "gone", "a"], [c, a], [c, a, b]))).toEqual(["b", "a", "c"]);
});

test("the summary calls running only what is", () => {
  const hooks = [
    hook("a", { verdict: "will-load" }),
    hook("b", { verdict: "blocked", needsAttention: true }),
  ];
  expect(summarizeHooks({ hooks, problems: [] })).toBe("2 hooks: 1 will load. 1 needs attention.");
  const live = [hook("a", { verdict: "running" }), hook("b", { verdict: "loaded" })];
  expect(summarizeHooks({ hooks: live, problems: [] })).toBe("2 hooks: 1 is running and 1 is loaded.");
});

test.each([
  [false, ["info"], 0, "1 hook."],
  [false, ["error", "info"], 1, "1 hook. 1 problem with the install needs attention."],
  [true, ["error", "warning"], 3, "1 hook. 1 hook and 2 problems with the install need attention."],
])("the install's own problems count too: %s, %j", (needsAttention, severities, amount, summary) => {
  const report = {
    hooks: [hook("a", { needsAttention })],
    problems: severities.map((severity) => ({ severity })),
  };
  expect(attentionCount(report)).toBe(amount);
  expect(summarizeHooks(report)).toBe(summary);
});

const entry = (id, dir, event, text) =>
  hook(id, { dir, events: [{ name: event }], action: { type: "command", text } });
const guard = entry("guard", "user.json", "PreToolUse", "guard.sh");
const neighbour = entry("log", "user.json", "PreToolUse", "log.sh");

test.each([
  ["is given another command", [entry("new", "user.json", "PreToolUse", "other.sh")], "new"],
  ["moves to another file", [entry("new", "local.json", "Stop", "guard.sh")], "new"],
  ["moves and is given another command", [entry("new", "local.json", "PreToolUse", "other.sh")], "new"],
  ["is deleted", [], undefined],
  ["is deleted as an unrelated one comes", [entry("new", "local.json", "Stop", "other.sh")], undefined],
  ["could be either of two", ["a", "b"].map((id) => entry(id, "user.json", "Stop", id)), undefined],
])("the heir of a hook that %s", (_, added, expected) => {
  expect(findHeir(guard, [guard, neighbour], [neighbour, ...added])?.id).toBe(expected);
});
