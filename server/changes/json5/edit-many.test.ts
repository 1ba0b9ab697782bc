import fc from "fast-check";
import { expect, test } from "vitest";
import { setValue } from "./edit";
import { setValues } from "./edit-many";

const TEXT = `\uFEFF{ // 설정 🪝\r
  a: { enabled: true /* why */ },\r
  'b': { "enabled": false, },\r
  c: { enabled: true, enabled: false },\r
  d: { enabled: "yes" },\r
  null: { enabled: true },\r
  e: {},\r
}`;

test("many edits at once give the text that they give one by one", () => {
  const edit = fc.record({
    path: fc.constantFrom("a", "b", "c", "d", "null", "e", "new").map((key) => [key, "enabled"]),
    value: fc.constantFrom(true, false, true, false, "text"),
  });
  const edits = fc.uniqueArray(edit, { selector: ({ path }) => path[0] });
  fc.assert(
    fc.property(fc.constantFrom(TEXT, TEXT, ""), edits, (text, some) => {
      const oneByOne = some.reduce((edited, { path, value }) => setValue(edited, path, value), text);
      expect(setValues(text, some)).toBe(oneByOne);
    }),
    { seed: 1, numRuns: 100 },
  );
});
