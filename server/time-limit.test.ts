import { expect, test, vi } from "vitest";
import { TimeBudget, withinTime } from "./time-limit";

const runaway = () => /^(a+)+$/.test(`${"a".repeat(60)}!`);

test("work gives its result or its error, unless it runs out of time", () => {
  expect(withinTime(1000, () => false)).toBe(false);
  expect(() => withinTime(1000, () => JSON.parse("{"))).toThrow(SyntaxError);
  expect(withinTime(10, runaway)).toBeUndefined();
});

test("slow patterns share one budget, which is renewed each minute", () => {
  vi.useFakeTimers();
  const budget = new TimeBudget({ eachMs: 10, totalMs: 30 });
  const work = vi.fn(runaway);
  for (let n = 0; n < 1000; n++) expect(budget.run(`pattern ${n}`, work)).toBeUndefined();
  expect(work.mock.calls.length).toBeLessThan(100);
  expect(budget.run("quick", () => true)).toBeUndefined();

  vi.advanceTimersByTime(60_000);
  expect(budget.run("quick", () => true)).toBe(true);
  vi.useRealTimers();
});
