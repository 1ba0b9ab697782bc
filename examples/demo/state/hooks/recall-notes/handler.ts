import { setTimeout } from "node:timers/promises";

interface BootstrapEvent {
  sessionKey: string;
  context: { workspaceDir: string; bootstrapFiles: object[] };
}

export default async function recall({ sessionKey, context }: BootstrapEvent) {
  // Stands in for a slow search.
  const content = await setTimeout(1300, `Notes related to ${sessionKey}`);
  const path = `${context.workspaceDir}/MEMORY.md`;
  context.bootstrapFiles.push({ name: "MEMORY.md", path, content, missing: false });
}
