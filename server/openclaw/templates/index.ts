import type { NewHook } from "@/lib/new-hook";
import { TEMPLATES, type TemplateId } from "@/lib/templates";
import { auditLog } from "./audit-log";
import { blank } from "./blank";
import { bootstrapFile } from "./bootstrap-file";
import { failedSendWebhook } from "./failed-send-webhook";
import { resetReply } from "./reset-reply";
import type { Template } from "./template";

const SOURCES: Record<TemplateId, Template> = {
  blank,
  "reset-reply": resetReply,
  "audit-log": auditLog,
  "failed-send-webhook": failedSendWebhook,
  "bootstrap-file": bootstrapFile,
};

/** Block YAML with JSON values, so that no name or description can be read as anything but text. */
function listLines(indent: string, lists: Record<string, string[]>): string[] {
  return Object.entries(lists)
    .filter(([, values]) => values.length > 0)
    .map(([key, values]) => `${indent}${key}: [${[...new Set(values)].map(quoted).join(", ")}]`);
}

const quoted = (text: string) => JSON.stringify(text);

/** The texts of a new hook's files, by name. */
export function scaffold(hook: NewHook): Record<string, string> {
  const preset = TEMPLATES[hook.template];
  const { name, events = preset.events, emoji = preset.emoji, description = preset.summary } = hook;
  const { guide, handler, others } = SOURCES[hook.template]({ name });
  const { bins, config, os } = hook;
  const requires = listLines("      ", { bins, env: [...preset.env, ...hook.env], config });

  const manifest = [
    "---",
    `name: ${quoted(name)}`,
    ...(description ? [`description: ${quoted(description)}`] : []),
    "metadata:",
    "  openclaw:",
    ...(emoji ? [`    emoji: ${quoted(emoji)}`] : []),
    ...listLines("    ", { events, os }),
    ...(requires.length > 0 ? ["    requires:", ...requires] : []),
    "---",
    "",
    `# ${name}`,
    "",
    `${guide}\n`,
  ];
  return { "HOOK.md": manifest.join("\n"), "handler.ts": handler, ...others };
}
