interface SentEvent {
  context: { success: boolean; channelId: string; to: string };
}

export default async function notify({ context }: SentEvent) {
  if (context.success) return;
  await fetch(process.env.SLACK_WEBHOOK!, {
    method: "POST",
    body: JSON.stringify({ text: `Could not reach ${context.to} on ${context.channelId}` }),
  });
}
