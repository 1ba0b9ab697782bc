import { expect, test } from "vitest";
import { layOutRuns } from "./waterfall";

test("bars start with the first handler, and a running one grows", () => {
  const runs = [
    { outcome: "ok", startMs: 10, durationMs: 4 },
    { outcome: "running", startMs: 15, durationMs: null },
  ];
  expect(layOutRuns(runs, 115)).toEqual({
    bars: [
      { startMs: 0, durationMs: 4 },
      { startMs: 5, durationMs: 100 },
    ],
    totalMs: 105,
  });
  expect(layOutRuns(runs, -5000).bars[1].durationMs, "a clock that runs behind").toBe(0);
});

test("a run that nothing timed has no bar", () => {
  expect(layOutRuns([{ outcome: "expected", durationMs: null }])).toEqual({ bars: [null], totalMs: null });
});
