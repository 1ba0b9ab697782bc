import { expect, test } from "vitest";
import { nameFromId, outcomeWords } from "./words";

test("a block reads as an objection only once the tool has run", () => {
  const events = ["PreToolUse", "PostToolUse", "PostToolUseFailure", undefined];
  expect(events.map((event) => outcomeWords(event).blocked)).toEqual([
    "blocked",
    "objected",
    "objected",
    "blocked",
  ]);
});

test.each([
  ["protect-files-3fa9c1", "protect-files"],
  ["protect-files-3fa9c1-0b7e", "protect-files"],
  ["protect-files-3fa9c1-0b7e-2", "protect-files"],
  ["check-facade-123456-2", "check-facade"],
  ["no-digest", "no-digest"],
])("the hook %s, once gone, is called %s", (id, name) => {
  expect(nameFromId(id)).toBe(name);
});
