import { expect, test } from "vitest";
import { describeSession, summarizeRuns } from "./event-text";

const summary = (...runs) =>
  summarizeRuns({ failed: false, runs: runs.map(([hook, outcome]) => ({ hook, outcome })) });

test("a session reads as its channel, kind and peer", () => {
  expect(describeSession({ channel: "telegram", kind: "direct", peer: "1042" })).toBe("Telegram DM 1042");
  expect(describeSession({ kind: "main" })).toBe("Main session");
});

test("expected runs are never counted as observed", () => {
  expect(summary(["a", "expected"])).toEqual({ observed: null, expected: 1 });
  expect(summary(["a", "ok"], ["b", "expected"])).toEqual({
    observed: { text: "1 hook ran", outcome: "ok" },
    expected: 1,
  });
});

test("an error leads, and names its hook only where that is known", () => {
  expect(summary(["a", "ok"], ["b", "error"]).observed.text).toBe("b threw");
  expect(summary([null, "error"], ["b", "expected"]).observed.text).toBe("1 hook threw");
  expect(summary(["a", "error"], ["b", "error"], ["c", "ok"]).observed.text).toBe("2 of 3 threw");
});
