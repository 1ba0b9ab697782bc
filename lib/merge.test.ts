import { expect, test } from "vitest";
import { mergeLines, mergeLists } from "./merge";

test.each([
  ["both add", "a", "am", "at", "atm"],
  ["both add the same", "a", "ax", "ax", "ax"],
  ["both remove", "abc", "bc", "ab", "b"],
  ["one replaces an item in place", "abc", "axc", "abct", "axct"],
  ["they reorder", "ab", "abm", "ba", "bam"],
  ["I reorder", "ab", "ba", "abt", "bat"],
  ["both reorder", "abc", "bac", "acb", null],
  ["items repeat", "aa", "a", "aat", null],
])("lists: %s", (_, base, mine, theirs, merged) => {
  expect(mergeLists([...base], [...mine], [...theirs])).toEqual(merged && [...merged]);
});

test("a list that both sides created is merged, and what is not a list is not", () => {
  expect(mergeLists(undefined, ["m"], ["t"])).toEqual(["t", "m"]);
  expect(mergeLists(["a"], undefined, ["a", "t"])).toBeNull();
  expect(mergeLists(["a"], ["a", "m"], "t")).toBeNull();
  expect(mergeLists([{ a: 1 }], [{ a: 2 }], [{ a: 3 }])).toBeNull();
});

test("lines are merged unless the edits meet", () => {
  expect(mergeLines("a\nb\nc\nd\n", "a\nb\nc\n내 줄\n", "new\nA\nb\nc\nd\n")).toBe("new\nA\nb\nc\n내 줄\n");
  expect(mergeLines("a\n", "mine\n", "theirs\n")).toBeNull();
});
