import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
}

function framesOf(call: ToolCall | undefined) {
  const usage = { input_tokens: 10, output_tokens: 6 };
  const message = { id: `msg_${randomUUID()}`, type: "message", role: "assistant", model: "mock", usage };
  const [content_block, delta] = call
    ? [
        { type: "tool_use", id: `toolu_${randomUUID()}`, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: "Hello from the mock model." },
      ];
  return [
    { type: "message_start", message: { ...message, content: [] } },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

/** An Anthropic-style endpoint that makes these tool calls, one in each reply, and then ends its turn. */
export async function startMockAnthropic(calls: ToolCall[]) {
  const waiting = [...calls];
  const requests: string[] = [];
  const server = createServer((request, response) => {
    if (request.url?.split("?")[0] !== "/v1/messages") return void response.writeHead(404).end();
    text(request).then(
      (body) => {
        requests.push(body);
        // A request for a title or a prompt hook's verdict offers no tools.
        const offersTools = JSON.parse(body).tools?.length > 0;
        response.writeHead(200, { "content-type": "text/event-stream" });
        for (const frame of framesOf(offersTools ? waiting.shift() : undefined))
          response.write(`event: ${frame.type}\ndata: ${JSON.stringify(frame)}\n\n`);
        response.end();
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { baseUrl: `http://127.0.0.1:${port}`, requests, close: () => void server.close() };
}
