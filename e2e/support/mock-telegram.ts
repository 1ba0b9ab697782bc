import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export const TELEGRAM_USER = "42";

const LONG_POLL_MS = 300;
const chat = { id: Number(TELEGRAM_USER), type: "private" };

/** As much of Telegram's Bot API as a gateway needs to chat with one user. It never holds the process open. */
export async function startMockTelegram() {
  const updates: object[] = [];
  let lastId = 0;
  const message = () => ({ message_id: ++lastId, date: Math.floor(Date.now() / 1000), chat });
  const results: Record<string, () => unknown> = {
    getMe: () => ({ id: 1, is_bot: true, first_name: "Mock", username: "mock_bot" }),
    getUpdates: () => updates.splice(0),
    sendMessage: message,
  };

  const server = createServer((request, response) => {
    const method = request.resume().url?.split(/[/?]/)[2] ?? "";
    const answer = () => response.end(JSON.stringify({ ok: true, result: results[method]?.() ?? true }));
    response.setHeader("content-type", "application/json");
    setTimeout(answer, method === "getUpdates" ? LONG_POLL_MS : 0).unref();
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
    userSays(text: string) {
      const from = { id: chat.id, is_bot: false, first_name: "Op" };
      updates.push({ message: { ...message(), from, text }, update_id: lastId });
    },
  };
}
