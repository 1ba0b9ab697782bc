export const TEMPLATE_IDS = [
  "blank",
  "reset-reply",
  "audit-log",
  "failed-send-webhook",
  "bootstrap-file",
] as const;

export type TemplateId = (typeof TEMPLATE_IDS)[number];

interface Template {
  label: string;
  /** On the template's card, and the new hook's description unless it is given one. */
  summary: string;
  emoji: string;
  events: string[];
  env: string[];
}

export const TEMPLATES: Record<TemplateId, Template> = {
  blank: {
    label: "Blank",
    summary: "Logs a line for each event",
    emoji: "🪝",
    events: ["command:new"],
    env: [],
  },
  "reset-reply": {
    label: "Reply on reset",
    summary: "Answers in the chat after /new or /reset",
    emoji: "👋",
    events: ["command:new", "command:reset"],
    env: [],
  },
  "audit-log": {
    label: "Audit log",
    summary: "Logs commands and messages, without their text",
    emoji: "🧾",
    events: ["command", "message:received", "message:sent"],
    env: [],
  },
  "failed-send-webhook": {
    label: "Webhook on a failed send",
    summary: "Calls a URL when a message cannot be delivered",
    emoji: "🚨",
    events: ["message:sent"],
    env: ["FAILED_SEND_WEBHOOK_URL"],
  },
  "bootstrap-file": {
    label: "Added bootstrap file",
    summary: "Adds a file of your own to the agent's context",
    emoji: "📎",
    events: ["agent:bootstrap"],
    env: [],
  },
};
