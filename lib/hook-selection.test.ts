import fc from "fast-check";
import { expect, test } from "vitest";
import { NO_SELECTION, packSelection, rangeOf, unpackSelection } from "./hook-selection";

test("a selection survives the address, however the cards are ordered by then", () => {
  const selections = fc
    .uniqueArray(fc.string({ unit: "grapheme" }), { maxLength: 40 })
    .chain((all) => fc.tuple(fc.constant(all), fc.subarray(all)));
  fc.assert(
    fc.property(selections, ([all, some]) => {
      expect(unpackSelection(packSelection(new Set(some), all), all.toReversed())).toEqual(new Set(some));
    }),
    { seed: 1 },
  );
});

test("half of 500 hooks make a short address", () => {
  const all = Array.from({ length: 500 }, (_, index) => `a-hook-with-a-long-name-${index}`);
  const half = new Set(all.filter((_, index) => index % 2));
  expect(packSelection(half, all).length).toBeLessThan(140);
});

test("an address made for other hooks, or by hand, selects nothing", () => {
  const packed = packSelection(new Set(["b"]), ["b", "c"]);
  expect(unpackSelection(packed, ["a", "b"]).size).toBe(0);
  for (const text of [NO_SELECTION, "", ".", packed.replace(/.$/, "z")]) {
    expect(unpackSelection(text, ["b", "c"]).size).toBe(0);
  }
});

test.each([
  ["b", "d", ["b", "c", "d"]],
  ["c", "a", ["a", "b", "c"]],
  ["gone", "c", ["c"]],
  [null, "c", ["c"]],
])("the range from %s to %s", (anchor, id, expected) => {
  expect(rangeOf(["a", "b", "c", "d"], anchor, id)).toEqual(expected);
});
