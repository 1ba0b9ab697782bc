import { expect, test } from "vitest";
import { memoize } from "./memo";

test("works each text out once, and forgets the one that was asked for longest ago", () => {
  const asked: string[] = [];
  const lengthOf = memoize(2, (text) => asked.push(text) && text.length);
  expect(["a", "bb", "a", "ccc", "a", "bb"].map(lengthOf)).toEqual([1, 2, 1, 3, 1, 2]);
  expect(asked).toEqual(["a", "bb", "ccc", "bb"]);
});
