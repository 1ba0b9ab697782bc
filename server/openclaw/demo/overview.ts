import * as z from "zod";
import { CHATS } from "./scenes";

const MINUTE = 60_000;
const sessionsQuery = z.object({ search: z.string().default("") });

export function sampleChannels(now = Date.now()) {
  const up = { accountId: "default", enabled: true, configured: true, running: true, connected: true };
  return {
    channelAccounts: {
      telegram: [{ ...up, lastInboundAt: now - MINUTE }],
      discord: [{ ...up, lastInboundAt: now - 2 * MINUTE }],
      slack: [{ ...up, lastInboundAt: now - 3 * MINUTE }],
      whatsapp: [
        { ...up, running: false, connected: false, lastError: "Logged out. Link the device again." },
      ],
    },
  };
}

export function sampleSessions(params: object, now = Date.now()) {
  const search = sessionsQuery.parse(params).search.toLowerCase();
  const sessions = CHATS.map(({ agentId, key }, index) => ({
    key: `agent:${agentId}:${key}`,
    updatedAt: now - (index + 1) * MINUTE,
  }));
  return { sessions: sessions.filter(({ key }) => key.includes(search)) };
}
