import { expect, test } from "vitest";
import { decodeSessionKey } from "./session-key";

const UNSAID = { agent: null, channel: null, account: null, kind: null, peer: null, thread: null };

test.each([
  ["main", { kind: "main" }],
  ["direct:김철수", { kind: "direct", peer: "김철수" }],
  ["telegram:direct:42", { channel: "telegram", kind: "direct", peer: "42" }],
  ["telegram:dm:42", { channel: "telegram", kind: "direct", peer: "42" }],
  ["whatsapp:work:direct:+1555", { channel: "whatsapp", account: "work", kind: "direct", peer: "+1555" }],
  ["telegram:group:-100:topic:7", { channel: "telegram", kind: "group", peer: "-100", thread: "7" }],
  ["slack:channel:c1:thread:17.5", { channel: "slack", kind: "channel", peer: "c1", thread: "17.5" }],
  ["matrix:channel:!Room:example.org", { channel: "matrix", kind: "channel", peer: "!Room:example.org" }],
  ["main:thread:42:7", { kind: "main", thread: "42:7" }],
  ["subagent:5e1f", { kind: "subagent", peer: "5e1f" }],
  ["cron:nightly:run:9", { kind: "cron", peer: "nightly" }],
  ["boot", { kind: "boot" }],
  ["my-own-name", {}],
])("agent:ops:%s", (rest, expected) => {
  expect(decodeSessionKey(`agent:ops:${rest}`)).toEqual({ ...UNSAID, agent: "ops", ...expected });
});

test.each([
  ["hook:5e1f", { kind: "hook", peer: "5e1f" }],
  ["global", { kind: "global" }],
  ["gateway:startup", {}],
  ["agent:", {}],
])("%s names no agent", (key, expected) => {
  expect(decodeSessionKey(key)).toEqual({ ...UNSAID, ...expected });
});
