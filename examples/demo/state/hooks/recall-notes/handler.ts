interface BootstrapEvent {
  sessionKey: string;
  context: { workspaceDir: string; bootstrapFiles: object[] };
}

export default async function recall({ sessionKey, context }: BootstrapEvent) {
  const response = await fetch("http://127.0.0.1:8751/search", { method: "POST", body: sessionKey });
  const content = await response.text();
  const path = `${context.workspaceDir}/MEMORY.md`;
  context.bootstrapFiles.push({ name: "MEMORY.md", path, content, missing: false });
}
