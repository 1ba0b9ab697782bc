import { lstatSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { createHome, removeHomes } from "@/e2e/support/home";
import { FileCache } from "./file-cache";

vi.mock("node:fs", { spy: true });

afterEach(() => void vi.useRealTimers());
afterAll(removeHomes);

/** A file whose timestamp stays as it is, whatever is written to it. */
function stampedAt(ctimeMs: number) {
  const file = `${createHome({ note: "old" })}/note`;
  vi.mocked(lstatSync).mockReturnValue(Object.assign(statSync(file), { ctimeMs }));
  const cache = new FileCache<string>();
  const work = vi.fn(() => readFileSync(file, "utf8"));
  function readAt(time: number) {
    vi.setSystemTime(time);
    return cache.get(file, work);
  }
  return { file, work, readAt };
}

test.each([
  { kind: "fine", stamp: 1_000_000.5, within: 1_000_004, later: 1_000_100 },
  { kind: "whole-second", stamp: 1_000_000, within: 1_001_900, later: 1_002_100 },
])("two writes under one $kind timestamp are both seen", ({ stamp, within, later }) => {
  const { file, work, readAt } = stampedAt(stamp);
  expect(readAt(within)).toBe("old");
  writeFileSync(file, "new");
  expect([readAt(later), readAt(later)]).toEqual(["new", "new"]);
  expect(work).toHaveBeenCalledTimes(2);
});

test("a file from before the clock stepped back is read once", () => {
  const { work, readAt } = stampedAt(5_000_000);
  expect([readAt(1_000_000), readAt(1_000_001)]).toEqual(["old", "old"]);
  expect(work).toHaveBeenCalledOnce();
});
