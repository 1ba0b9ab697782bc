import { expect, test } from "vitest";
import { withTilde } from "./text";

test.each([
  ["/home/a.b/hooks", "~/hooks"],
  ["See `/home/a.b/x` and `/home/a.b`.", "See `~/x` and `~`."],
  ["/home/a.bc/hooks", "/home/a.bc/hooks"],
  ["/home/axb/hooks", "/home/axb/hooks"],
  ["/mnt/home/a.b/hooks", "/mnt/home/a.b/hooks"],
])("%s is shown as %s", (text, shown) => {
  expect(withTilde(text, "/home/a.b")).toBe(shown);
});
