import { eventType, type Template } from "./template";

export const failedSendWebhook: Template = () => ({
  guide: `Posts JSON with \`text\`, \`channel\` and \`time\` to a URL when a channel fails to deliver a message. The message, its recipient and the channel's error are left out.

Set \`FAILED_SEND_WEBHOOK_URL\` in the state folder's \`.env\` or under \`env.vars\`, and restart the gateway. The \`env\` of this hook's own entry never reaches the handler.`,
  handler: `${eventType(["success?: boolean;", "channelId: string;", "to: string;", "error?: string;"])}

const TIMEOUT_MS = 5000;

export default async function handler({ context, timestamp }: HookEvent) {
  if (context.success !== false) return;

  // Checked here, since fetch would quote a bad URL in its error, and so in the log.
  const target = URL.parse(process.env.FAILED_SEND_WEBHOOK_URL ?? "");
  if (!target || target.username || target.password) {
    throw new Error("FAILED_SEND_WEBHOOK_URL must be a URL, with no user or password.");
  }

  const response = await fetch(target, {
    method: "POST",
    headers: { "content-type": "application/json" },
    // Add context.to and context.error if the receiver may see them.
    body: JSON.stringify({
      text: \`OpenClaw could not deliver a message on \${context.channelId}.\`,
      channel: context.channelId,
      time: timestamp,
    }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(\`The webhook answered \${response.status}.\`);
}
`,
});
