import { expect, test } from "vitest";
import { formatShare, timeAgo } from "./run-text";

test.each([
  [-5, "just now"],
  [9.9, "just now"],
  [59.9, "50 s ago"],
  [60, "1 min ago"],
  [3599, "59 min ago"],
  [86_399, "23 h ago"],
  [40 * 86_400, "40 d ago"],
])("%s seconds back is %s", (seconds, text) => {
  expect(timeAgo(0, seconds * 1000)).toBe(text);
});

test.each([
  [0, 0, "0%"],
  [1, 100_000, "<0.1%"],
  [1, 3, "33.3%"],
  [99_999, 100_000, ">99.9%"],
  [7, 7, "100%"],
])("%s of %s is %s", (part, whole, text) => {
  expect(formatShare(part, whole)).toBe(text);
});
