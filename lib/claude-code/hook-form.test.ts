import { expect, test } from "vitest";
import type { RawHandler } from "./handlers";
import { readForm, type FormEdits } from "./hook-form";

const form = (handler: RawHandler, edits: FormEdits = {}, event = "PreToolUse") =>
  readForm({ scope: "user", event, matcher: "Bash", handler }, edits);

const guard = { type: "command", command: "a\nb", if: "Bash(git *)", args: [], async: false, note: 1 };

test("an untouched form gives back every key as it was, and lists the unknown ones", () => {
  expect(form(guard)).toMatchObject({ dirty: false, handler: guard, unknown: [["note", 1]] });
  expect(form(guard, { command: "a\nb" }).dirty).toBe(false);
});

test("another event drops what it does not take", () => {
  const { matcher, handler } = form(guard, { event: "Stop" });
  expect(matcher).toBe("");
  expect(handler).not.toHaveProperty("if");
  expect(form({ type: "prompt", prompt: "Done?" }, { event: "SessionStart" })).toMatchObject({
    types: ["command", "mcp_tool"],
    type: "command",
    blocked: "Fill in “Command”.",
  });
});

test("what is invalid in the file stays until it is removed", () => {
  expect(form(guard, {}, "Stop")).toMatchObject({ dirty: false, matcher: "Bash", handler: { if: guard.if } });
  expect(form(guard, { if: "" }, "Stop").handler).not.toHaveProperty("if");
});

test("typed text becomes values, or a fault that names its field", () => {
  const edits = {
    type: "http",
    url: "http://a",
    headers: "A: b: c\n\n",
    allowedEnvVars: "X, Y",
    timeout: "0.5",
  };
  expect(form({ type: "command", command: "a" }, edits).handler).toEqual({
    type: "http",
    url: "http://a",
    headers: { A: "b: c" },
    allowedEnvVars: ["X", "Y"],
    timeout: 0.5,
  });
  expect(form(guard, { timeout: "5s" }).blocked).toMatch(/^Timeout in seconds: /);
  expect(form(guard, { args: "--fix" }).blocked).toMatch(/^Arguments: /);
  expect(form(guard, { ...edits, headers: "Bearer x" }).blocked).toMatch(/^Headers: /);
});
