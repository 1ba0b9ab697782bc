import * as z from "zod";

/** `maybe`: files cannot tell. */
export type Likelihood = "yes" | "maybe" | "no";

export interface Judgement {
  runs: Likelihood;
  /** One or two sentences, with code in backticks and secrets masked. */
  reason: string;
}

/** A hook on an event, and whether it would run for one input. */
export interface Candidate extends Judgement {
  id: string;
  name: string;
}

/** The field that `if` rules read, for the tools whose rules are known. */
export const RULE_FIELDS: ReadonlyMap<string, "command" | "file_path"> = new Map([
  ["Bash", "command"],
  ["Read", "file_path"],
  ["Edit", "file_path"],
  ["Write", "file_path"],
]);

export const MAX_CALL_LENGTH = 65_536;

export const toolCall = z.object({
  tool: z.string().trim().min(1).max(200),
  /** The tool's input as JSON, or just its command or file. */
  input: z.string().trim().max(MAX_CALL_LENGTH),
});

export type ToolCall = z.infer<typeof toolCall>;

export interface CallVerdict {
  warning: string | null;
  events: { name: string; when: string; hooks: Candidate[] }[];
}
