import { expect, test } from "vitest";
import { judge } from "./confirm";

// Races that a real gateway cannot be made to lose on demand.
const savedAt = 10_000;
const stale = { applied: true, reloadOff: false, readAfter: savedAt - 1, changedAt: savedAt - 1 };

test("equal hashes from before the write prove nothing", () => {
  expect(judge({ config: stale, refusal: null }, savedAt, 1)).toBeNull();
  const fresh = { ...stale, readAfter: savedAt + 1 };
  expect(judge({ config: fresh, refusal: null }, savedAt, 1).state).toBe("applied");
});

test("silence is never consent", () => {
  expect(judge({ config: stale, refusal: null }, savedAt, 100)).toBeNull();
});

test("a change that was there at the first look counts once it has held", () => {
  const config = { ...stale, changedAt: savedAt + 300 };
  expect(judge({ config, refusal: null }, savedAt, 1)).toBeNull();
  expect(judge({ config, refusal: null }, savedAt, 100).state).toBe("applied");
});

test("the late refusal of an earlier write is not this one's", () => {
  const config = { ...stale, applied: false, readAfter: savedAt + 1 };
  const refusal = { began: savedAt - 100, time: savedAt + 2000, reason: "Failed to load hook slow" };
  expect(judge({ config, refusal }, savedAt, 100)).toBeNull();
});
