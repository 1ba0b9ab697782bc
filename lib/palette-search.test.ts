import { expect, test } from "vitest";
import { indexEntries } from "./palette-search";

const labels = ({ groups }) => groups.flatMap(([, entries]) => entries.map(({ label }) => label));

const search = indexEntries([
  { group: "Actions", label: "Turn off memo" },
  { group: "Hooks", label: "notify", keywords: "message:sent 发送通知 after a memo" },
  { group: "Hooks", label: "memo-two" },
  { group: "Hooks", label: "memo", keywords: "command:new 대화를 메모로 저장" },
]);

test.each([
  ["", ["Turn off memo", "notify", "memo-two", "memo"]],
  ["MEMO", ["memo", "memo-two", "notify", "Turn off memo"]],
  [" memo  off ", ["Turn off memo"]],
  ["command:new", ["memo"]],
  ["메ㅁ", ["memo"]],
  ["通知", ["notify"]],
  ["(", []],
])("searching for %j", (query, expected) => {
  expect(labels(search(query))).toEqual(expected);
});

test("a long list is cut and counted, and its exact match is never among the cut", () => {
  const many = Array.from({ length: 500 }, (_, index) => ({ group: "Hooks", label: `hook-${499 - index}` }));
  const results = indexEntries(many)("hook-1");
  expect(labels(results)[0]).toBe("hook-1");
  expect([labels(results).length, results.hidden]).toEqual([20, 91]);
});
