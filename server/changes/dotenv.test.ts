import { parse } from "dotenv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runs } from "@/e2e/support/fuzz";
import { setVariable } from "./dotenv";
import { dotenvFiles, name, value } from "./fixtures/dotenv";
import { lost } from "./json5/fixtures/layouts";

// prettier-ignore
test.each([
  ["", "x", "A=x\n"],
  ["\uFEFFB=1\r\nC=2", "x", "\uFEFFB=1\r\nC=2\r\nA=x"],
  ["export A = old # why\n", "x y", "export A = x y # why\n"],
  ['A="old"\n', "x", 'A="x"\n'],
  ["A= # why\nB=1\n", "x", "A=x # why\nB=1\n"],
  ["A=1\nA=2\n", "a#b", "A=1\nA='a#b'\n"],
  ["A='one\ntwo' # why\nB=1\n", "it's #1", 'A="it\'s #1" # why\nB=1\n'],
  ['B="\nA=inside\n"\n', "one\ntwo", 'B="\nA=inside\n"\nA="one\\ntwo"\n'],
  ["A=1\n", '{"key":"a\\nb"}', 'A={"key":"a\\nb"}\n'],
  ["\uFEFFA=1 # why\r\n# about B\r\nB=1\r\nexport A='2\r\n3'", null, "\uFEFF# about B\r\nB=1"],
  ["# A=1\n", null, "# A=1\n"],
])("%j with A set to %j", (before, next, after) => {
  expect(setVariable(before, "A", next)).toBe(after);
});

test("refuses what would not read back, without quoting it", () => {
  const attempt = () => setVariable("", "A", "hunter2'#\"#`#");
  expect(attempt).toThrow("cannot hold the value of `A`");
  expect(attempt).not.toThrow("hunter2");
  expect(() => setVariable("", "A\nB", "x")).toThrow("name may hold only");
  expect(() => setVariable("B:\n", "A", "x")).toThrow("how other lines");
});

test("over generated files, one variable changes and all else stays", () => {
  const property = fc.property(dotenvFiles("old"), name, fc.option(value), (before, name, next) => {
    const { [name]: old, ...others } = parse(before);
    const after = setVariable(before, name, next);
    expect(parse(after)).toEqual(next === null ? others : { ...others, [name]: next });
    if (before.includes("\r\n")) expect(after).not.toMatch(/[^\r]\n/);

    if (next === null) expect(lost(after, before)).toBe("");
    else if (old === undefined) expect(setVariable(after, name, null)).toBe(before);
    else {
      const [head, tail] = setVariable(before, name, "MARK").split(/["'`]?MARK["'`]?/);
      for (const text of [before, after]) expect(text.startsWith(head) && text.endsWith(tail)).toBe(true);
    }
  });
  fc.assert(property, runs(2000));
});
