import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

const reply = [
  { choices: [{ index: 0, delta: { role: "assistant", content: "Hello from the mock model." } }] },
  {
    choices: [{ index: 0, delta: {}, finish_reason: "stop" }],
    usage: { prompt_tokens: 10, completion_tokens: 6, total_tokens: 16 },
  },
];

/** An OpenAI-style endpoint that streams one fixed reply. It ends with the process and never holds it open. */
export async function startMockModel(): Promise<{ baseUrl: string; requests: string[] }> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    text(request).then(
      (body) => {
        requests.push(body);
        response.writeHead(200, { "content-type": "text/event-stream" });
        for (const chunk of reply) response.write(`data: ${JSON.stringify(chunk)}\n\n`);
        response.end("data: [DONE]\n\n");
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests };
}
