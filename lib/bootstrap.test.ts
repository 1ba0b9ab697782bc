import { expect, test } from "vitest";
import { editedOption, patternLists, withPatterns } from "./bootstrap";

test("the first list with a pattern is in force, whatever else is written", () => {
  const options = { paths: [" ", 7], patterns: "a/AGENTS.md", files: ["", " b/AGENTS.md "] };
  expect(patternLists(options)).toEqual([{ option: "files", items: [{ pattern: "b/AGENTS.md", index: 1 }] }]);
  expect([options, { files: [] }, {}].map(editedOption)).toEqual(["files", "files", "paths"]);
});

test("edits go to the list in force, without blank rows", () => {
  expect(withPatterns({ patterns: ["a"], files: ["b"], other: 1 }, [" c ", "", "a"])).toEqual({
    patterns: ["c", "a"],
    files: ["b"],
    other: 1,
  });
});

test("rows that say what is already written are no edit", () => {
  const options = { paths: [" a ", null] };
  expect(withPatterns(options, ["a", " "])).toBe(options);
  expect(withPatterns({}, [""])).toEqual({});
});

test("emptying the list in force brings no other into force", () => {
  expect(withPatterns({ paths: ["a"], patterns: ["b"], files: ["c"] }, [""])).toEqual({ paths: [] });
});
