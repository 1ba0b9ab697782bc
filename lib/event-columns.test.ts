import { expect, test } from "vitest";
import { columnsOf, countIn } from "./event-columns";

const event = (seen, gaps = []) => ({ seen: seen.map(([channel, count]) => ({ channel, count })), gaps });

test("a quiet channel with a gap keeps its column, and no count is lost", () => {
  const busy = event([
    ["slack", 50],
    ["discord", 40],
    ["telegram", 30],
    ["signal", 20],
    ["irc", 1],
    [null, 3],
  ]);
  const columns = columnsOf([busy, event([], [{ severity: "warning", channels: ["irc"] }])]);
  expect(columns.map((column) => `${column.label} ${countIn(busy, column, columns)}`)).toEqual([
    "Discord 40",
    "IRC 1",
    "Slack 50",
    "Telegram 30",
    "Other 23",
  ]);
});

test("there is a column for the rest only when something is left", () => {
  const labels = (seen) => columnsOf([event(seen)]).map(({ label }) => label);
  expect(labels([])).toEqual([]);
  expect(labels([["gateway", 1]])).toEqual(["API"]);
  expect(labels([[null, 1]])).toEqual(["Seen"]);
});
