import { expect, test } from "vitest";
import { completeDocument, completeHandler, type Suggestions } from "./completion";

const field = (name: string) => ({ name, type: "string", note: "A field" });
const ALL = [
  { name: "command:new", when: "", fields: [field("agentId")] },
  { name: "message:sent", when: "", fields: [field("to"), field("content")] },
  { name: "message:received", when: "", fields: [field("content")] },
];
const labels = (found: Suggestions | null) => found?.options.map(({ label }) => label);

test.each([
  ['metadata: { "openclaw": { "events": ["command:new", "mess', "mess"],
  ['    events: ["', ""],
  ["    events:\n      - command:new\n      - message:s", "message:s"],
  ["    events: command:new, m", "m"],
  ['    events: ["command:new"', undefined],
  ['    events: ["command:new"]\n    emoji: m', undefined],
  ["description: A comm", undefined],
])("event names are offered in HOOK.md only inside the list: %j", (before, typed) => {
  expect(completeDocument(before, ALL)?.typed).toBe(typed);
});

test.each([
  ["event.context.", ["message"], ["to", "content"]],
  ["event.context?.a", ["command:new"], ["agentId"]],
  ["event.context.", ["unknown"], ["agentId", "to", "content"]],
  ['if (event.type === "', ["message"], ["message"]],
  ["if (event.action !== 's", ["message"], ["sent", "received"]],
  ['case "comm', ["message"], ["command:new", "message:sent", "message:received"]],
  ['log("hello', ["message"], undefined],
  ["prevent.", ["message"], undefined],
])("%j, in a handler for %j", (before, events, expected) => {
  expect(labels(completeHandler(before, ALL, events))).toEqual(expected);
});

test("a field that only some of the hook's events have says which", () => {
  expect(completeHandler("event.context.", ALL, ["message"])?.options.map(({ info }) => info)).toEqual([
    "A field. Only on message:sent",
    "A field",
  ]);
});
