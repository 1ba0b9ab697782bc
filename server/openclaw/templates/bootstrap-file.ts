import { eventType, type Template } from "./template";

export const bootstrapFile: Template = () => ({
  guide: `Adds \`CONTEXT.md\`, from this folder, to the workspace files that the agent is given.

The file is read afresh each time, so editing it needs no reload. Its text goes to the model and counts against the context budget: keep it short, and keep secrets out.`,
  handler: `import { readFile } from "node:fs/promises";
import path from "node:path";

${eventType(["bootstrapFiles?: { name: string; path: string; content?: string; missing: boolean }[];"])}

const file = path.join(import.meta.dirname, "CONTEXT.md");

export default async function handler({ context }: HookEvent) {
  if (!context.bootstrapFiles) return;

  const content = await readFile(file, "utf8");
  const added = { name: path.basename(file), path: file, content, missing: false };
  context.bootstrapFiles = [...context.bootstrapFiles, added];
}
`,
  others: { "CONTEXT.md": "# Standing notes\n\n- Say so when you are not sure of something.\n" },
});
