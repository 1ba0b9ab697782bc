import fc from "fast-check";
import JSON5 from "json5";
import { describe, expect, test } from "vitest";
import { runs } from "@/e2e/support/fuzz";
import { setValue } from "./edit";
import { documents, isObject, key, lost, own, value } from "./fixtures/layouts";
import { removeKey } from "./remove";

const RUNS = runs(600);

describe("removeKey", () => {
  // prettier-ignore
  test.each([
    ["the first on a line", "{ a: 1, b: 2 }", "{ b: 2 }"],
    ["the last on a line", "{ b: 2 /* two */, a: 1 }", "{ b: 2 /* two */ }"],
    ["the only one", "{\n  a: 1,\n}", "{}"],
    ["duplicates", "{ a: 1, b: 2, 'a': 3, }", "{ b: 2, }"],
    ["its own comment alone", "{\n  b: 2, // two\n  // above\n  a: 1, // one\n  c: 3\n}", "{\n  b: 2, // two\n  // above\n  c: 3\n}"],
    ["the last in strict JSON", '{\r\n  "b": 2,\r\n  "a": 1\r\n}', '{\r\n  "b": 2\r\n}'],
    ["a comment for a shared line", "{\n  b: 2, a: 1, // both\n}", "{\n  b: 2, // both\n}"],
    ["a brace below a comment", "{ b: 2, // two\n a: 1 }", "{ b: 2 // two\n}"],
    ["a paragraph", "{\n  b: 2,\n\n  a: 1,\n\n  c: 3,\n}", "{\n  b: 2,\n\n  c: 3,\n}"],
    ["nothing", "{ b: { a: 1 } }", "{ b: { a: 1 } }"],
  ])("%s", (_, before, after) => {
    expect(removeKey(before, ["a"])).toBe(after);
  });

  const path = fc.array(key, { minLength: 1, maxLength: 2 });

  test.each([true, false])("is the inverse of an insertion (strict JSON: %s)", (strict) => {
    const property = fc.property(documents(strict), path, value, (text, path, next) => {
      const parent = path.slice(0, -1).reduce(own, JSON5.parse(text));
      fc.pre(isObject(parent) && own(parent, path.at(-1)) === undefined);
      // The spaces inside an empty object cannot be told from those that came with its first key.
      const tight = (source) => (Object.keys(parent).length ? source : source.replace(/\{\s+\}/g, "{}"));
      expect(tight(removeKey(setValue(text, path, next), path))).toBe(tight(text));
    });
    fc.assert(property, RUNS);
  });

  test.each([true, false])("only takes bytes away (strict JSON: %s)", (strict) => {
    const property = fc.property(documents(strict), fc.nat(), (text, pick) => {
      const old = JSON5.parse(text);
      const name = Object.keys(old)[pick % Object.keys(old).length];
      fc.pre(name !== undefined);
      const after = removeKey(text, [name]);
      expect(Object.entries((strict ? JSON : JSON5).parse(after))).toEqual(
        Object.entries(old).filter(([other]) => other !== name),
      );
      expect(lost(after.replace(/\s/g, ""), text)).toBe("");
    });
    fc.assert(property, RUNS);
  });
});

describe("setValue on a list", () => {
  const block = "[ // globs\n  // first\n  'a', // one\n  \"b\" /* two */\n]";
  // prettier-ignore
  test.each([
    [block, ["b", "a"], "[ // globs\n  \"b\", /* two */\n  // first\n  'a' // one\n]"],
    [block, ["a", "c", "b"], "[ // globs\n  // first\n  'a', // one\n  \"c\",\n  \"b\" /* two */\n]"],
    [block, ["a", "c"], "[ // globs\n  // first\n  'a', // one\n  \"c\" /* two */\n]"],
    [block, ["a"], "[ // globs\n  // first\n  'a' // one\n]"],
    ["[ 'a' /* one */, /* two */ 'b' ]", ["b", "a"], "[ /* two */ 'b', 'a' /* one */ ]"],
    ["['a', 'b', // two\n 'c']", ["c", "a", "b"], "['c', 'a',\n 'b' // two\n]"],
    ["['\\x61', 0x10]", [16, "z", "a"], "[0x10, 'z', '\\x61']"],
    ["[\n  // none\n]", ["a"], '[\n  "a"\n  // none\n]'],
    ["[\n  'a',\n]", [], "[]"],
  ])("%j becomes %j", (before, values, after) => {
    expect(setValue(before, [], values)).toBe(after);
  });

  test("items that stay keep their bytes and comments, and the rest of the file stays", () => {
    const layouts = fc.constantFrom(
      (name) => `\n  // above ${name}\n  '${name}', // beside ${name}\n`,
      (name) => `\n  '${name}' /* beside ${name} */,`,
      (name) => ` /* above ${name} */ '${name}',`,
      (name) => `'${name}' // beside ${name}\n ,`,
      (name) => `'${name}',`,
    );
    const names = fc.shuffledSubarray([..."abcdef"]);
    const property = fc.property(
      names,
      names,
      fc.array(layouts, { minLength: 6, maxLength: 6 }),
      (old, next, layout) => {
        const text = `{ /* head */ list: [${old.map((name, index) => layout[index](name)).join("")}], tail: 0x1 }`;
        const after = setValue(text, ["list"], next);
        expect(JSON5.parse(after).list).toEqual(next);
        expect(after).toMatch(/^\{ \/\* head \*\/ list: \[[^]*\], tail: 0x1 \}$/);
        for (const name of old.filter((item) => next.includes(item))) {
          for (const beside of [
            `above ${name}( \\*/)?\\s*'${name}'`,
            `'${name}',? /[/*] beside ${name}`,
            `'${name}'`,
          ]) {
            expect(new RegExp(beside).test(after)).toBe(new RegExp(beside).test(text));
          }
        }
      },
    );
    fc.assert(property, RUNS);
  });
});
