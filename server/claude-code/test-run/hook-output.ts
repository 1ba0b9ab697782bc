import * as z from "zod";
import { parseJson } from "@/server/json";
import { code, codeList } from "@/server/wording";

/** How a hook ended. An HTTP hook has no exit code: its body is `stdout`, and a bad status a `failure`. */
export interface Answer {
  exitCode: number | null;
  stdout: string;
  stderr: string;
  /** Why it gave no answer. */
  failure?: { outcome: "error" | "timeout"; message: string };
}

const specific = z.looseObject({
  hookEventName: z.string(),
  additionalContext: z.string().optional(),
  permissionDecision: z.enum(["allow", "deny", "ask", "defer"]).optional(),
  permissionDecisionReason: z.string().optional(),
  updatedInput: z.record(z.string(), z.unknown()).optional(),
  decision: z.looseObject({ behavior: z.enum(["allow", "deny"]), message: z.string().optional() }).optional(),
  action: z.enum(["accept", "decline", "cancel"]).optional(),
});

const hookJson = z.looseObject({
  continue: z.boolean().optional(),
  stopReason: z.string().optional(),
  systemMessage: z.string().optional(),
  suppressOutput: z.boolean().optional(),
  terminalSequence: z.string().optional(),
  decision: z.enum(["approve", "block"]).optional(),
  reason: z.string().optional(),
  hookSpecificOutput: specific.optional(),
});

export type HookJson = z.infer<typeof hookJson>;

export type HookOutput =
  | { kind: "text"; text: string }
  | { kind: "json"; json: HookJson }
  /** It began by announcing that it goes on in the background. */
  | { kind: "async" }
  | { kind: "invalid"; fault: string };

function faultOf(issue: z.core.$ZodIssue | undefined): string {
  const field = code(issue?.path.join(".") ?? "");
  if (issue?.code === "invalid_value") return `${field} must be ${codeList(issue.values.map(String), "or")}`;
  return issue?.code === "invalid_type"
    ? `${field} must be given, as ${issue.expected}`
    : `${field} is wrong`;
}

/** Stdout, or a response's body, as Claude Code reads it. It is JSON only if it is one object and nothing else. */
export function readOutput(event: string, stdout: string): HookOutput {
  const text = stdout.trim();
  if (z.object({ async: z.literal(true) }).safeParse(parseJson(text.split("\n", 1).join())).success)
    return { kind: "async" };
  if (!text.startsWith("{") || !text.endsWith("}")) return { kind: "text", text };
  const value = parseJson(text);
  if (value === undefined)
    return { kind: "invalid", fault: "Its output looks like JSON, and is not valid JSON." };
  const { data: json, error } = hookJson.safeParse(value);
  if (!json) return { kind: "invalid", fault: `Its JSON is rejected: ${faultOf(error.issues[0])}.` };
  if ((json.hookSpecificOutput?.hookEventName ?? event) !== event)
    return { kind: "invalid", fault: `Its JSON is rejected: \`hookEventName\` must be ${code(event)}.` };
  return { kind: "json", json };
}

/** Fields at the top level that count only inside `hookSpecificOutput`. */
export function misplacedFields(json: HookJson): string[] {
  return Object.keys(json).filter((key) => key in specific.shape && !(key in hookJson.shape));
}
