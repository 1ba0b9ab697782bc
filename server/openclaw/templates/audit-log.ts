import { eventType, type Template } from "./template";

export const auditLog: Template = ({ name }) => ({
  guide: `Appends a line of JSON for each event to \`logs/${name}.jsonl\` in OpenClaw's state folder.

A line says when, what, in which session and from whom. Of a message it keeps only the length. Nothing rotates the file.`,
  handler: `import { appendFile, mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";

${eventType(["channelId?: string;", "commandSource?: string;", "senderId?: string;", "from?: string;", "content?: string;", "success?: boolean;"])}

const stateDir = process.env.OPENCLAW_STATE_DIR || path.join(homedir(), ".openclaw");
const logFile = path.join(stateDir, "logs", "${name}.jsonl");

export default async function handler(event: HookEvent) {
  const { context } = event;
  // Pick fields one by one: a context can hold the whole config, secrets included.
  const line = JSON.stringify({
    time: event.timestamp,
    event: \`\${event.type}:\${event.action}\`,
    session: event.sessionKey,
    channel: context.channelId ?? context.commandSource,
    sender: context.senderId ?? context.from,
    length: context.content?.length,
    success: context.success,
  });

  await mkdir(path.dirname(logFile), { recursive: true });
  await appendFile(logFile, \`\${line}\\n\`, { mode: 0o600 });
}
`,
});
