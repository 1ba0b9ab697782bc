import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { ToolCall } from "./mock-anthropic";

function replyWith(call: ToolCall | undefined) {
  const said = call
    ? {
        tool_calls: [
          {
            index: 0,
            id: `call_${randomUUID()}`,
            type: "function",
            function: { name: call.name, arguments: JSON.stringify(call.input) },
          },
        ],
      }
    : { content: "Hello from the mock model." };
  return [
    { choices: [{ index: 0, delta: { role: "assistant", ...said } }] },
    {
      choices: [{ index: 0, delta: {}, finish_reason: call ? "tool_calls" : "stop" }],
      usage: { prompt_tokens: 10, completion_tokens: 6, total_tokens: 16 },
    },
  ];
}

/**
 * An OpenAI-style endpoint that streams one fixed reply, or the first tool call that waits in `calls`.
 * It ends with the process and never holds it open.
 */
export async function startMockModel() {
  const requests: string[] = [];
  const calls: ToolCall[] = [];
  const server = createServer((request, response) => {
    text(request).then(
      (body) => {
        requests.push(body);
        response.writeHead(200, { "content-type": "text/event-stream" });
        for (const chunk of replyWith(JSON.parse(body || "{}").tools ? calls.shift() : undefined))
          response.write(`data: ${JSON.stringify(chunk)}\n\n`);
        response.end("data: [DONE]\n\n");
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests, calls };
}
