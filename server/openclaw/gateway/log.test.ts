import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseLogLine } from "./log";

const lines = readFileSync(new URL("fixtures/gateway.log", import.meta.url), "utf8").split("\n");
const hookError = lines.find((line) => line.includes("Hook error"));

test("reads a real log: a start with a broken hook, errors, reloads and a restart", () => {
  const thrown = { kind: "hook-error", event: "command:new", reason: "disk is full" };
  expect(lines.flatMap((line) => parseLogLine(line) ?? [])).toMatchObject([
    { kind: "load-failed", hook: "broken", reason: "Unexpected token '=>'" },
    { kind: "loaded", count: 3 },
    { kind: "started" },
    thrown,
    thrown,
    thrown,
    { kind: "reload-failed", reason: "Failed to load hook broken: Unexpected token '=>'" },
    { kind: "reload-applied", paths: ["hooks.internal.entries.broken.enabled"] },
    { kind: "reload-failed", reason: expect.stringMatching(/^Invalid config: hooks.internal.enabled: /) },
    { kind: "loaded", count: 3 },
    { kind: "started" },
  ]);
});

test("keeps the line's time, and a reason of several lines in any script", () => {
  expect(parseLogLine(hookError.replaceAll("disk is full", "디스크\\n已满") + "\r")).toEqual({
    time: Date.parse(JSON.parse(hookError)._meta.date),
    kind: "hook-error",
    event: "command:new",
    reason: "디스크\n已满",
  });
});

test("ignores the same words from another subsystem", () => {
  expect(parseLogLine(hookError.replaceAll("internal-hooks", "telegram"))).toBeNull();
});

test.each([
  "",
  "null",
  "[]",
  "plain text",
  hookError.slice(0, -20),
  hookError.replace(/"date":"\d+/, '"date":"x'),
])("ignores malformed line %#", (line) => expect(parseLogLine(line)).toBeNull());
