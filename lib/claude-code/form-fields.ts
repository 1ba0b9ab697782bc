import * as z from "zod";
import type { Json } from "@/lib/settings";

/** How a handler's value is typed into a control, and read back. Empty text leaves the key out. */
interface Codec {
  show: (value: unknown) => string;
  read: z.ZodType<Json, string>;
}

const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

const linesOf = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

function json(shape: z.ZodType, advice: string): Codec {
  const read = z.string().transform((text, context) => {
    try {
      return z.json().parse(shape.parse(JSON.parse(text)));
    } catch {
      context.addIssue(advice);
      return z.NEVER;
    }
  });
  return { show: (value) => JSON.stringify(value), read };
}

const TEXT: Codec = { show: asText, read: z.string() };
const FLAG: Codec = { show: asText, read: z.stringbool() };

const SECONDS: Codec = {
  show: asText,
  read: z
    .string()
    .trim()
    .regex(/^(?=.*[1-9])\d{1,9}(\.\d+)?$/, "Give a number of seconds above 0, such as `30`.")
    .transform(Number),
};

const NAMES: Codec = {
  show: (value) => (Array.isArray(value) ? value.join(", ") : asText(value)),
  read: z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean)),
};

const HEADERS: Codec = {
  show: (value) =>
    typeof value === "object" && value !== null
      ? Object.entries(value)
          .map(([name, text]) => `${name}: ${asText(text)}`)
          .join("\n")
      : asText(value),
  read: z
    .string()
    .transform(linesOf)
    .pipe(z.array(z.string().regex(/^[\w.-]+:/, "Write each line as `Name: value`.")))
    .transform((lines) =>
      Object.fromEntries(
        lines.map((line) => [line.slice(0, line.indexOf(":")), line.slice(line.indexOf(":") + 1).trim()]),
      ),
    ),
};

export interface FormField {
  label: string;
  control: "line" | "lines" | "flag" | "choice";
  codec: Codec;
  hint?: string;
  placeholder?: string;
  /** By value; the empty one is the default. */
  choices?: Record<string, string>;
}

const field = (label: string, control: FormField["control"], rest: Partial<FormField> = {}): FormField => ({
  label,
  control,
  codec: control === "flag" ? FLAG : TEXT,
  ...rest,
});

/** By the handler's key. */
export const FORM_FIELDS = {
  command: field("Command", "lines", {
    placeholder: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/check.sh',
    hint: "It reads the event as JSON on stdin.",
  }),
  url: field("URL", "line", {
    placeholder: "http://localhost:8080/hook",
    hint: "The event is posted as JSON.",
  }),
  server: field("MCP server", "line", { hint: "One that is already set up in Claude Code." }),
  tool: field("Tool", "line"),
  prompt: field("Prompt", "lines", {
    placeholder: "Is every task finished? $ARGUMENTS",
    hint: "`$ARGUMENTS` stands for the event, as JSON.",
  }),
  headers: field("Headers", "lines", { codec: HEADERS, placeholder: "Authorization: Bearer $MY_TOKEN" }),
  allowedEnvVars: field("Allowed variables", "line", {
    codec: NAMES,
    placeholder: "MY_TOKEN",
    hint: "Only these are filled into headers.",
  }),
  input: field("Tool input", "lines", {
    codec: json(z.record(z.string(), z.json()), "Write a JSON object."),
    placeholder: '{"path": "${tool_input.file_path}"}',
  }),
  model: field("Model", "line", { placeholder: "A small, fast model" }),
  if: field("Only if", "line", {
    placeholder: "Bash(git *)",
    hint: "One permission rule, which can look at the tool's arguments.",
  }),
  timeout: field("Timeout in seconds", "line", { codec: SECONDS }),
  args: field("Arguments", "line", {
    codec: json(z.array(z.string()), 'Write a JSON list of texts, such as `["--fix"]`.'),
    placeholder: '["--fix"]',
    hint: "With these, the command is one program, run without a shell.",
  }),
  shell: field("Shell", "choice", { choices: { "": "Default", bash: "bash", powershell: "PowerShell" } }),
  onFailure: field("If it fails or times out", "choice", { choices: { "": "Carry on", block: "Block" } }),
  statusMessage: field("Status message", "line", { hint: "Shown while it runs." }),
  async: field("Run in the background", "flag", { hint: "Claude does not wait, so it cannot block." }),
  asyncRewake: field("Wake Claude on exit code 2", "flag", { hint: "It then runs in the background." }),
  continueOnBlock: field("Continue after a block", "flag", {
    hint: "Claude gets the reason, and the turn goes on.",
  }),
  once: field("Run once", "flag", { hint: "This works only in a skill." }),
};

export type FieldKey = keyof typeof FORM_FIELDS;
