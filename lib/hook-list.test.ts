import { expect, test } from "vitest";
import { attentionCount, keepPlaces, searchHooks, summarizeHooks } from "./hook-list";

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
