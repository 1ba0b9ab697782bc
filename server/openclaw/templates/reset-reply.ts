import { eventType, type Template } from "./template";

export const resetReply: Template = () => ({
  guide: `Replies in the chat in which someone typed \`/new\` or \`/reset\`. The words are in \`handler.ts\`.

OpenClaw drops the reply in web chat, and when a client resets a session through the gateway's API.`,
  handler: `${eventType()}

const REPLIES: Record<string, string> = {
  new: "A fresh session. What shall we work on?",
  reset: "The session is reset. Where shall we start?",
};

export default function handler(event: HookEvent) {
  const reply = REPLIES[event.action];
  // OpenClaw sends what is pushed here once all handlers have run.
  if (reply) event.messages.push(reply);
}
`,
});
