// The fields of each event's `context`. A type is TypeScript that needs no import.
import type { EventFacts } from "@/lib/event-map";

type Field = EventFacts["fields"][number];

const always = (name: string, type: string, note: string): Field => ({ name, type, note });
const maybe = (name: string, type: string, note: string): Field => ({ name, type, note, optional: true });

const OBJECT = "Record<string, unknown>";
const MEDIA_LIST = "{ path?: string; url?: string; contentType?: string; kind?: string }[]";

const cfg = always("cfg", OBJECT, "The whole config, with this hook's entry and its `env`");
const agentId = always("agentId", "string", "The session's agent");
const workspaceDir = always("workspaceDir", "string", "The agent's workspace");
const storePath = always("storePath", "string", "Where the agent's sessions are stored");
const sessionId = always("sessionId", "string", "The session's id, which is not its key");
const channelId = always("channelId", "string", "The channel, such as `telegram`");
const accountId = maybe("accountId", "string", "Which of the channel's accounts");
const conversationId = maybe("conversationId", "string", "The chat, in the channel's own terms");
const messageId = maybe("messageId", "string", "The channel's id for the message");
const timestamp = maybe("timestamp", "number", "The message's time, in epoch milliseconds");
const from = always("from", "string", "The sender's address, or an empty string");
const senderId = maybe("senderId", "string", "The sender's id on the channel");
const previousSessionMemory = maybe("previousSessionMemory", OBJECT, "The end of the old transcript");

const GROUP = [
  maybe("isGroup", "boolean", "Whether the chat is a group"),
  maybe("groupId", "string", "The group's id"),
];

const MEDIA = [
  maybe("media", MEDIA_LIST, "The attachments, once they are on this machine"),
  maybe("originalMedia", MEDIA_LIST, "The attachments where they came from"),
  maybe("mediaStagingPending", "boolean", "Set while attachments are still being fetched"),
];

const PREPARED = [
  from,
  maybe("to", "string", "The recipient's address"),
  maybe("body", "string", "The message's text"),
  maybe("bodyForAgent", "string", "The text as the agent will get it"),
  channelId,
  conversationId,
  messageId,
  timestamp,
  senderId,
  maybe("senderName", "string", "The sender's display name"),
  maybe("senderUsername", "string", "The sender's handle"),
  maybe("provider", "string", "The service that carried the message"),
  maybe("surface", "string", "Where the message was written"),
  ...MEDIA,
  maybe("mediaPath", "string", "The first attachment's path. Deprecated: use `media`"),
  maybe("mediaType", "string", "The first attachment's type. Deprecated: use `media`"),
  cfg,
];

export const STARTUP = [
  cfg,
  always("deps", OBJECT, "The gateway's own services"),
  { ...workspaceDir, note: "The default workspace" },
];

export const RECEIVED = [
  from,
  always("content", "string", "The message's text"),
  channelId,
  accountId,
  conversationId,
  messageId,
  timestamp,
  ...MEDIA,
  always("metadata", OBJECT, "More on the sender and the chat, such as `senderId` and `threadId`"),
];

export const TRANSCRIBED = [always("transcript", "string", "What the audio says"), ...PREPARED];

export const PREPROCESSED = [...PREPARED, maybe("transcript", "string", "What any audio says"), ...GROUP];

export const SENT = [
  always("to", "string", "The recipient's address"),
  always("content", "string", "The text that was sent"),
  always("success", "boolean", "Whether the channel took it"),
  maybe("error", "string", "Why it did not"),
  channelId,
  accountId,
  conversationId,
  messageId,
  ...GROUP,
];

export const BOOTSTRAP = [
  always(
    "bootstrapFiles",
    "{ name: string; path: string; missing: boolean; content?: string }[]",
    "The files to inject. A handler may change or replace the list",
  ),
  workspaceDir,
  maybe("sessionKey", "string", "The session's key"),
  ...[sessionId, agentId, cfg].map((field) => ({ ...field, optional: true })),
];

const COMPACTION = [
  sessionId,
  always("missingSessionKey", "boolean", "Always false"),
  always("messageCount", "number", "Messages in the history now"),
  maybe("tokenCount", "number", "Its size in tokens"),
];

export const BEFORE_COMPACTION = [
  ...COMPACTION,
  always("messageCountOriginal", "number", "Messages before the history was trimmed"),
  maybe("tokenCountOriginal", "number", "Tokens before the history was trimmed"),
];

export const AFTER_COMPACTION = [
  ...COMPACTION,
  always("compactedCount", "number", "How many messages it removed"),
  maybe("summaryLength", "number", "The summary's length in characters"),
  maybe("tokensBefore", "number", "Tokens before the compaction"),
  maybe("tokensAfter", "number", "Tokens after it"),
  maybe("firstKeptEntryId", "string", "The oldest entry that was kept whole"),
];

export const RESET = [
  always("commandSource", "string", "The channel, or an API call such as `gateway:sessions.reset`"),
  { ...senderId, note: "Who typed the command. API calls have none" },
  maybe("previousSessionEntry", OBJECT, "The session that is ending"),
  maybe("sessionEntry", OBJECT, "The new session for a typed command, and the old one for an API call"),
  previousSessionMemory,
  agentId,
  workspaceDir,
  { ...storePath, optional: true },
  cfg,
];

export const AUTO_RESET = [
  always("reason", '"idle" | "daily"', "Which rule ended the session"),
  always("sessionEntry", "{ sessionId: string; sessionFile?: string }", "The session that ended"),
  maybe("nextSessionId", "string", "The id of the session that follows"),
  maybe("nextSessionKey", "string", "Its key"),
  maybe("transcriptArchived", "boolean", "Whether the old transcript was archived"),
  previousSessionMemory,
  agentId,
  workspaceDir,
  storePath,
  cfg,
];

export const PATCH = [
  always("patch", OBJECT, "The request, which may hold values that did not change"),
  always("sessionEntry", OBJECT, "A copy of the session after the change"),
  cfg,
];

export const STOP = [
  always("commandSource", "string", "The channel in which it was typed"),
  senderId,
  maybe("sessionEntry", OBJECT, "The session that is being stopped"),
  { ...sessionId, optional: true },
];

const reason = always("reason", "string", "Why the gateway is stopping");

export const SHUTDOWN = [
  reason,
  always("restartExpectedMs", "number | null", "How soon it expects to be back, or null if it does not"),
];

export const PRE_RESTART = [reason, always("restartExpectedMs", "number", "How soon it expects to be back")];
