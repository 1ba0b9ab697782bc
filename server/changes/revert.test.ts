import { parse } from "dotenv";
import fc from "fast-check";
import JSON5 from "json5";
import { describe, expect, test } from "vitest";
import { runs } from "@/e2e/support/fuzz";
import { setVariable } from "./dotenv";
import * as env from "./fixtures/dotenv";
import { setValue } from "./json5/edit";
import { documents, isObject, key, own, value } from "./json5/fixtures/layouts";
import { removeKey } from "./json5/remove";
import { revert } from "./revert";

const RUNS = runs(500);
const reverter = (format) => (before, after, current, keep) =>
  revert({ file: "the-file", format, before, after, current, keep });

describe("JSON5", () => {
  const undo = reverter("json5");

  // prettier-ignore
  test.each([
    ["an edit on the same line", "{ a: 0x1, b: 1 }", "{ a: 2, b: 1 }", "{ a: 2, b: 2 }", "{ a: 0x1, b: 2 }"],
    ["a reformatted file", "{ a: 'x' } // c", "{ a: 'y', n: { on: true } } // c", '{\n  "a": "y",\n  "n": {\n    "on": true\n  },\n  "m": 1\n}\n', '{\n  "a": "x",\n  "m": 1\n}\n'],
    ["a created parent in use", "{}", "{ p: { a: 1 } }", "{ p: { a: 1, b: 2 } }", "{ p: { b: 2 } }"],
    ["a parent that was there", "{ p: {} }", "{ p: { a: 1 } }", "{ p: { a: 1 }, b: 2 }", "{ p: {}, b: 2 }"],
    ["a null parent", "{ p: null }", "{ p: { a: 1 } }", "{ b: 2, p: { a: 1 } }", "{ b: 2, p: null }"],
    ["a leaf that is already back", "{ a: 1, b: 1 }", "{ a: 2, b: 2 }", "{ a: 1, b: 2 }", "{ a: 1, b: 1 }"],
    ["a removed comment", "{\n  a: { /* in */ x: 1 }, // why\n  b: 1,\n}", "{\n  b: 1,\n}", "{\n  b: 2,\n}", "{\n  a: { /* in */ x: 1 }, // why\n  b: 2,\n}"],
    ["a removed member on one line", "{ a: [/* in */], b: 1 }", "{ b: 1 }", "{ c: 1 }", "{ a: [/* in */], c: 1 }"],
    ["a list that grew", "{ l: ['a', 'b'] }", "{ l: ['b', 'c'] }", "{ l: ['b', 'c', 'd'] }", "{ l: ['a', 'b', 'd'] }"],
    ["a reordered list that grew", "{ l: [1, 2] }", "{ l: [2, 1] }", "{ l: [2, 1, 3] }", "{ l: [1, 2, 3] }"],
    ["a created list that grew", "{}", "{ l: [1] }", "{ l: [1, 2] }", "{ l: [2] }"],
    ["a created file in use", null, "{ a: 1 }", "{ a: 1, b: 2 }", "{ b: 2 }"],
    ["a created file, reformatted", null, "{ a: 1 }", '{\n  "a": 1\n}\n', null],
    ["a deleted file", "{ a: 1 }", null, null, "{ a: 1 }"],
  ])("%s", (_, before, after, current, reverted) => {
    expect(undo(before, after, current)).toBe(reverted);
  });

  test.each([
    [
      "{ p: { a: 'hunter1' } }",
      "{ p: { a: 'hunter2' } }",
      "{ p: { a: 'hunter3' } }",
      "`p.a` in the-file has been edited",
    ],
    ["{ p: { a: 1 } }", "{ p: { a: 2 } }", "{}", "`p.a` in the-file"],
    ["{}", "{ p: { a: 2 } }", "{ p: 1 }", "`p` in the-file"],
    ["{ l: [1] }", "{ l: [1, 2] }", "{ l: [1, 2, 2] }", "`l` in the-file"],
    ["{ l: [1] }", "{ l: [2] }", "{ l: [3] }", "`l` in the-file"],
    ["{}", "{ a: 1 }", "{ a: hunter2", "the-file is not valid JSON5"],
    ["{}", "{ a: 1 }", null, "the-file has been deleted"],
  ])("%s to %s conflicts with %s", (before, after, current, message) => {
    const error = expect.objectContaining({ code: "conflict", message: expect.stringContaining(message) });
    expect(() => undo(before, after, current)).toThrow(error);
    expect(() => undo(before, after, current)).not.toThrow("hunter");
  });

  test("leaves the leaves that it is told to keep", () => {
    const after = "{ a: 2, meta: { at: 2 } }";
    const keep = ([first]) => first === "meta";
    expect(undo("{ a: 1 }", after, after, keep)).toBe("{ a: 1, meta: { at: 2 } }");
    expect(undo("{ a: 1 }", after, "{ a: 2, meta: { at: 3 } }", keep)).toBe("{ a: 1, meta: { at: 3 } }");
  });

  describe.each([true, false])("over generated layouts (strict JSON: %s)", (strict) => {
    const edits = fc.tuple(
      fc.array(key, { minLength: 1, maxLength: 3 }),
      fc.option(value, { nil: undefined, freq: 2 }),
    );
    const apply = (text, [path, next]) => {
      const parents = path.map((_, index) => path.slice(0, index).reduce(own, JSON5.parse(text)));
      fc.pre(parents.every((parent) => parent === undefined || isObject(parent)));
      return next === undefined ? removeKey(text, path) : setValue(text, path, next);
    };

    test("the file is restored exactly, also below a later comment", () => {
      const property = fc.property(documents(strict), edits, (before, edit) => {
        const after = apply(before, edit);
        expect(undo(before, after, after, () => false)).toBe(before);
        expect(undo(`${before}\n\n`, `${after}\n\n`, `${after}\n\n/* later */`)).toBe(
          `${before}\n\n/* later */`,
        );
      });
      fc.assert(property, RUNS);
    });

    test("an unrelated edit stays, reformatted or not", () => {
      const property = fc.property(documents(strict), edits, edits, (before, edit, later) => {
        fc.pre(edit[0].some((name, index) => index < later[0].length && name !== later[0][index]));
        const after = apply(before, edit);
        const current = apply(after, later);
        const intended = JSON.stringify(JSON5.parse(apply(before, later)));
        for (const text of [current, JSON.stringify(JSON5.parse(current), null, 2)]) {
          expect((strict ? JSON : JSON5).parse(undo(before, after, text))).toEqual(JSON.parse(intended));
        }
      });
      fc.assert(property, RUNS);
    });
  });
});

describe(".env", () => {
  const undo = reverter("dotenv");

  test("brings back a line with its place, quotes and comment", () => {
    expect(undo("A='1' # why\nB=1\n", "B=1\n", "B=2\nC=3\n")).toBe("A='1' # why\nB=2\nC=3\n");
  });

  test("removes a file that it created only if nothing else is in it", () => {
    expect(undo(null, "A=1\n", "A='1'\n")).toBeNull();
    expect(undo(null, "A=1\n", "A=1\nB=2\n")).toBe("B=2\n");
  });

  test("names a variable that was changed since", () => {
    expect(() => undo("A=1", "A=2", "A=3")).toThrow("`A` in the-file has been edited");
  });

  test("over generated files, an unrelated edit stays", () => {
    const edits = fc.tuple(env.name, fc.option(env.value, { freq: 2 }));
    const property = fc.property(env.dotenvFiles("old"), edits, edits, (before, edit, later) => {
      fc.pre(edit[0] !== later[0]);
      const after = setVariable(before, ...edit);
      expect(undo(before, after, after, () => false)).toBe(before);
      expect(parse(undo(before, after, setVariable(after, ...later)))).toEqual(
        parse(setVariable(before, ...later)),
      );
    });
    fc.assert(property, RUNS);
  });
});

describe("text", () => {
  const undo = reverter("text");

  // prettier-ignore
  test.each([
    ["the next line", "a\nb\n", "A\nb\n", "A\nB\n", "a\nB\n"],
    ["the same line", "on: [new], emoji: x", "on: [reset], emoji: x", "on: [reset], emoji: y", "on: [new], emoji: y"],
    ["a new BOM and line ends", "a\nb\n", "b\n", "\uFEFFb\r\nc\r\n", "\uFEFFa\r\nb\r\nc\r\n"],
    ["no final line end", "a", "a\nb", "z\na\nb", "z\na"],
    ["a line that is already back", "a\nb\nc\n", "A\nb\nC\n", "a\nb\nC\n", "a\nb\nc\n"],
    ["a created file that grew", null, "a\n", "a\nb\n", "b\n"],
  ])("keeps %s", (_, before, after, current, reverted) => {
    expect(undo(before, after, current)).toBe(reverted);
  });

  test("names a line that was changed since", () => {
    expect(() => undo("a\nb\nc\n", "a\nb\nC\n", "z\na\nb\nD\n")).toThrow(
      "Line 4 of the-file has been edited",
    );
  });
});
