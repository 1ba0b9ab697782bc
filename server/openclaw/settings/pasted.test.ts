import { expect, test } from "vitest";
import { parsePasted } from "./pasted";

test("reads a file as people save it", () => {
  const text =
    "\uFEFF# 메모\r\nexport A=1\r\n\r\nKEY=\"first\r\nmiddle\r\nlast\" # note\r\nB='通知 # kept'\r\n";
  expect(parsePasted(text)).toEqual({
    variables: [
      { name: "A", value: "1" },
      { name: "KEY", value: "first\nmiddle\nlast" },
      { name: "B", value: "通知 # kept" },
    ],
    strayLines: [],
  });
});

test("names the lines that set nothing", () => {
  expect(parsePasted("A=1\nTOKEN abc\n=2\nB=3").strayLines).toEqual([2, 3]);
});
