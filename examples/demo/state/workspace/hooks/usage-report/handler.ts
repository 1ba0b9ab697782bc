interface ResetEvent {
  messages: string[];
  context: { previousSessionEntry?: { inputTokens?: number; outputTokens?: number } };
}

const format = new Intl.NumberFormat("en").format;

export default async function report({ context, messages }: ResetEvent) {
  const session = context.previousSessionEntry;
  if (!session) return;

  const read = session.inputTokens ?? 0;
  const written = session.outputTokens ?? 0;
  messages.push(`That session used ${format(read + written)} tokens.`;
}
