import { expect, test } from "vitest";
import { formatInput, lineOfField, parseInput } from "./test-input-text";

test("an input may have a BOM, CRLF, comments and a trailing comma", () => {
  const text = '\uFEFF{\r\n  // 메모\r\n  "sessionKey": "s",\r\n  "context": { "content": "你好", },\r\n}';
  expect(parseInput(text)).toEqual({ input: { sessionKey: "s", context: { content: "你好" } } });
});

test.each([
  ['{\n  "sessionKey": "s"\n  "context": {}\n}', 3, "This is not JSON"],
  ["", 1, "This is not JSON"],
  ['{ "sessionKey": "s", "context": {}, "type": "command" }', 1, "and nothing else"],
  ['{ "sessionKey": "s", "context": { "n": NaN } }', 1, "JSON values"],
  [formatInput({ sessionKey: "s", context: { content: "x".repeat(300_000) } }), 1, "256 KiB"],
])("a bad input names its line and cause: %#", (text, line, cause) => {
  const { problem } = parseInput(text);
  expect(problem?.line).toBe(line);
  expect(problem?.message).toContain(cause);
});

test("a field is found at its own depth and under its own parent", () => {
  const text = formatInput({ sessionKey: "s", context: { a: { id: 1 }, b: { id: 2, to: 3 }, id: 4 } });
  expect(["a.id", "b.id", "id", "a.to", "to", "c.id"].map((path) => lineOfField(text, path))).toEqual([
    5,
    8,
    11,
    null,
    null,
    null,
  ]);
});
