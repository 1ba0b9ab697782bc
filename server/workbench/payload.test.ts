import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { createHome, removeHomes } from "@/e2e/support/home";
import { readPayload } from "./payload";

afterAll(removeHomes);

const read = (content: string | Uint8Array) => readPayload(path.join(createHome({ file: content }), "file"));

test.for([
  ['\uFEFF/* 주석 */\r\n{ content: "你好", }\r\n', { context: { content: "你好" } }],
  ['{ "sessionKey": "k" }', { sessionKey: "k", context: {} }],
  [
    '{ "event": "message:sent", "sessionKey": "k", "content": "Hi", "timestamp": 1 }',
    { event: "message:sent", sessionKey: "k", context: { content: "Hi", timestamp: 1 } },
  ],
  [
    '{ "type": "command", "action": "new", "sessionKey": "k", "timestamp": "2026-01-01", "messages": [] }',
    { event: "command:new", sessionKey: "k", context: {} },
  ],
  [
    '{ "type": "command", "action": "new", "context": {}, "messages": [] }',
    { event: "command:new", context: {} },
  ],
  [
    '{ "id": 1, "event": "command:new", "sessionKey": null, "context": {} }',
    { event: "command:new", context: {} },
  ],
] as const)("reads %s", async ([text, payload]) => {
  expect(await read(text)).toEqual(payload);
});

test.for([
  ["is empty", " \n"],
  ["at line 2, column 1", '{ "a": 1,\n, }'],
  ["must hold one object", "[]"],
  ["at context", '{ "context": "hello" }'],
  ["32 deep", `{ a: ${"[".repeat(20_000)}${"]".repeat(20_000)} }`],
  ["not UTF-8", Buffer.from("\uFEFF{}", "utf16le")],
  ["over 1 MiB", " ".repeat(2_000_000)],
] as const)("refuses with: %s", async ([cause, content]) => {
  await expect(read(content)).rejects.toThrow(cause);
});
