import fc from "fast-check";
import JSON5 from "json5";
import { describe, expect, test } from "vitest";
import { runs } from "@/e2e/support/fuzz";
import { setValue } from "./edit";
import { documents, expected, isObject, key, lost, own, value } from "./fixtures/layouts";

describe("setValue writes as the author would", () => {
  // prettier-ignore
  test.each([
    ["a replaced value", "{ a: { on: false /* why */ } }", "{ a: { on: true /* why */ } }"],
    ["the last duplicate", "{ a: { on: 1 }, a: { on: 2, on: 3 } }", "{ a: { on: 1 }, a: { on: 2, on: true } }"],
    ["a blank file", "", '{\n  "a": {\n    "on": true\n  }\n}\n'],
    ["an empty object", "{}\r\n", '{\r\n  "a": {\r\n    "on": true\r\n  }\r\n}\r\n'],
    ["strict JSON", '{\n    "b": 1\n}', '{\n    "b": 1,\n    "a": {\n        "on": true\n    }\n}'],
    ["minified JSON", '{"b":1}', '{"b":1,"a":{"on":true}}'],
    ["one line", "{ b: 1 }", "{ b: 1, a: { on: true } }"],
    ["one line with a comment", "{b: 1 /* one */}", "{b: 1 /* one */, a: {on: true}}"],
    ["one line with a trailing comma", "{ b: 1, }", "{ b: 1, a: { on: true }, }"],
    ["tabs, CRLF and a BOM", "\ufeff{\r\n\tb: 1, // 하나\r\n}", "\ufeff{\r\n\tb: 1, // 하나\r\n\ta: {\r\n\t\ton: true,\r\n\t},\r\n}"],
    ["a trailing comment", "{\n  a: {\n    b: 1 // one\n  }\n}", "{\n  a: {\n    b: 1, // one\n    on: true\n  }\n}"],
    ["one-line neighbours", "{\n  'x-y': { on: false },\n}", "{\n  'x-y': { on: false },\n  a: { on: true },\n}"],
    ["single-quoted keys", "{ 'b': 1 }", "{ 'b': 1, 'a': { 'on': true } }"],
    ["an empty parent", "{\n  a: {},\n}", "{\n  a: {\n    on: true,\n  },\n}"],
    ["a null parent", "{ a: null }", "{ a: { on: true } }"],
    ["a parent with only a comment", "{\n  a: {\n    // none\n  },\n}", "{\n  a: {\n    // none\n    on: true,\n  },\n}"],
    ["keywords as keys", "{ null: 1, true: 2 }", "{ null: 1, true: 2, a: { on: true } }"],
    ["a value that is already set", "{ a: { on: true } }", "{ a: { on: true } }"],
  ])("%s", (_, before, after) => {
    expect(setValue(before, ["a", "on"], true)).toBe(after);
  });

  test("quotes a key only when it must, with the file's quote", () => {
    expect(setValue("{ key: '${KEY}' }", ["a.b", "메모"], `it's "so"`)).toBe(
      `{ key: '\${KEY}', 'a.b': { 메모: 'it\\'s "so"' } }`,
    );
  });

  test("keeps a list on one line or on several", () => {
    expect(setValue("{\n  a: ['x'],\n}", ["a"], ["x", "y"])).toBe("{\n  a: ['x', 'y'],\n}");
    expect(setValue("{\n  a: [\n    1,\n  ],\n}", ["a"], [1, 2])).toBe("{\n  a: [\n    1,\n    2,\n  ],\n}");
  });

  test("treats __proto__ as a key like any other", () => {
    expect(setValue("{ a: 1 }", ["__proto__", "on"], true)).toBe("{ a: 1, __proto__: { on: true } }");
    expect({}.on).toBeUndefined();
  });
});

test.each([
  ["{ a: ['kept'] }", "`a` is not an object"],
  ["[]", "the file is not an object"],
  ["{\n a: ?", "invalid character '?' at 2:5"],
])("setValue refuses %j", (text, reason) => {
  expect(() => setValue(text, ["a", "on"], true)).toThrow(reason);
});

describe("over generated layouts", () => {
  test.each([true, false])("the value is set and all else survives (strict JSON: %s)", (strict) => {
    const path = fc.array(key, { minLength: 1, maxLength: 3 });
    const property = fc.property(documents(strict), path, value, (before, path, next) => {
      const old = JSON5.parse(before);
      const along = path.map((_, index) => path.slice(0, index + 1).reduce(own, old));
      fc.pre(along.slice(0, -1).every((parent) => parent === undefined || isObject(parent)));

      const after = setValue(before, path, next);
      expect(JSON.stringify((strict ? JSON : JSON5).parse(after))).toBe(
        JSON.stringify(expected(old, path, next)),
      );
      if (before.includes("\r\n")) expect(after).not.toMatch(/[^\r]\n|\r[^\n]/);

      if (along.at(-1) === undefined) {
        const tight = (text) => text.replace(/\{ +\}/g, "{}");
        expect(lost(tight(before), after)).toBe("");
      } else {
        // A marker shows where the value sits; both texts must agree on everything around it.
        const [head, tail] = setValue(before, path, 424242).split("424242");
        expect(JSON5.parse(before.slice(head.length, before.length - tail.length))).toEqual(along.at(-1));
        for (const text of [before, after]) expect(text.startsWith(head) && text.endsWith(tail)).toBe(true);
      }
    });
    fc.assert(property, runs(1500));
  });
});
