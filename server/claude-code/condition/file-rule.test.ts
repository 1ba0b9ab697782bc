import { expect, test } from "vitest";
import { fileRuleFits } from "./file-rule";

test("a file rule with many wildcards is given up, and costs a plain one nothing", () => {
  const folders = { project: "/app", home: "/home" };
  expect(fileRuleFits(`${"**/a/".repeat(30)}b`, `${"a/".repeat(99)}a`, folders)).toBeUndefined();
  expect(fileRuleFits("src/**/*.ts", "src/a/b.ts", folders)).toBe(true);
});
