import { expect, it } from "vitest";
import { toStrictJson } from "./strict";

it.each([
  ['{\n  // why\n  "a": [1, 2,], // two\n  "b": "//x",\n}\n', '{\n  "a": [1, 2],\n  "b": "//x"\n}\n'],
  ['\uFEFF// top\r\n{\r\n\t/* a\r\n\tb */ "a": 1 /* c */,\r\n}', '\uFEFF{\r\n\t"a": 1\r\n}'],
  ["{a: 'it\\'s 한글', null: 0x10, /*1*//*2*/ c: 1.0}", '{"a": "it\'s 한글", "null": 16, "c": 1.0}'],
])("makes %j strict and keeps its layout", (given, strict) => {
  expect(toStrictJson(given)).toBe(strict);
});
