import { expect, test } from "vitest";
import { lineFinder } from "./locate";

const LINES = [
  "\ufeff// 설정",
  "{",
  "  hooks: { old: 1 },",
  "  null /* a keyword */ : 1,",
  "  hooks: {",
  "    'a.b': [",
  "      'one',",
  "      { 메모: true },",
  "    ],",
  "  },",
  "}",
];

test.each([
  [["null"], 4],
  [["hooks"], 5],
  [["hooks", "old"], 5],
  [["hooks", "a.b", 0], 7],
  [["hooks", "a.b", 1, "메모"], 8],
  [["hooks", "a.b", 9, "x"], 6],
  [["gateway"], undefined],
])("%j is on line %s, whatever the line ends", (path, line) => {
  for (const end of ["\n", "\r\n", "\r"]) expect(lineFinder(LINES.join(end))(path)).toBe(line);
});

test("a broken text has no lines", () => {
  expect(lineFinder("{ hooks: ")(["hooks"])).toBeUndefined();
});
