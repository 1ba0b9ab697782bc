import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export const TELEGRAM_USER = "42";

/** A message that holds these words is rejected. */
export const UNDELIVERABLE = "return to sender";

const LONG_POLL_MS = 300;
const chat = { id: Number(TELEGRAM_USER), type: "private" };

/** As much of Telegram's Bot API as a gateway needs to chat with one user. It never holds the process open. */
export async function startMockTelegram() {
  const updates: object[] = [];
  const sent: string[] = [];
  let lastId = 0;
  const message = () => ({ message_id: ++lastId, date: Math.floor(Date.now() / 1000), chat });
  const results: Record<string, () => unknown> = {
    getMe: () => ({ id: 1, is_bot: true, first_name: "Mock", username: "mock_bot" }),
    getUpdates: () => updates.splice(0),
    sendMessage: message,
  };

  const server = createServer((request, response) => {
    const method = request.url?.split(/[/?]/)[2] ?? "";
    const answer = () => response.end(JSON.stringify({ ok: true, result: results[method]?.() ?? true }));
    response.setHeader("content-type", "application/json");
    text(request).then(
      (body) => {
        if (body.includes(UNDELIVERABLE)) {
          response
            .writeHead(400)
            .end(JSON.stringify({ ok: false, error_code: 400, description: "Bad Request" }));
          return;
        }
        if (method === "sendMessage") sent.push(body);
        setTimeout(answer, method === "getUpdates" ? LONG_POLL_MS : 0).unref();
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");

  return {
    /** For `channels.telegram`. */
    config: {
      enabled: true,
      botToken: "1:mock",
      apiRoot: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      dmPolicy: "allowlist",
      allowFrom: [TELEGRAM_USER],
    },
    /** The JSON text of each message that the bot has sent. */
    sent,
    userSays(words: string) {
      const from = { id: chat.id, is_bot: false, first_name: "Op" };
      updates.push({ message: { ...message(), from, text: words }, update_id: lastId });
    },
  };
}
