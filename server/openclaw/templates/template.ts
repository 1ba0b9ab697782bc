/** What a template adds to the frontmatter that every new hook gets. */
export interface TemplateFiles {
  /** The Markdown under HOOK.md's heading. */
  guide: string;
  handler: string;
  others?: Record<string, string>;
}

/** `name` has passed `nameFault`, so it is safe inside a string literal. */
export type Template = (hook: { name: string }) => TemplateFiles;

/** OpenClaw's own types cannot be imported from a hook's folder, so each handler declares what it uses. */
export function eventType(contextFields: string[] = []): string {
  const context = contextFields.map((field) => `    ${field}\n`).join("");
  return `interface HookEvent {
  type: string;
  action: string;
  sessionKey: string;
  timestamp: Date;
  messages: string[];
  context: ${context ? `{\n${context}  }` : "Record<string, unknown>"};
}`;
}
