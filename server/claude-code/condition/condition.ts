import { eventFacts } from "@/lib/claude-code/events";
import { RULE_FIELDS, type Judgement } from "@/lib/claude-code/tester";
import { FORMER_TOOL_NAMES } from "@/lib/claude-code/tools";
import { code } from "@/server/wording";
import { fileRuleFits, type Folders } from "./file-rule";
import { shellRuleFits } from "./shell-rule";

/** What Claude Code sends to a hook. */
export type HookInput = Readonly<Record<string, unknown>>;

const MAX_RULE_LENGTH = 500;

/** `Tool` or `Tool(pattern)`. An empty pattern and `*` are the same as none. */
export function parseRule(rule: string): { tool: string; pattern?: string } {
  const [, tool = rule, pattern = ""] = /^([^(]+)\((.*)\)$/s.exec(rule) ?? [];
  return { tool: FORMER_TOOL_NAMES.get(tool) ?? tool, pattern: /^\*?$/.test(pattern) ? undefined : pattern };
}

/** Whether a handler's `if`, which is a permission rule, lets it run. */
export function judgeCondition(rule: string, event: string, input: HookInput, folders: Folders): Judgement {
  const its = `its ${code(`if: ${rule}`)}`;
  const fits: Judgement = { runs: "yes", reason: `The call fits ${its}.` };
  const unsure = (why: string): Judgement => ({
    runs: "maybe",
    reason: `Cannot tell whether the call fits ${its}: ${why}.`,
  });
  if (!eventFacts(event)?.takesIf)
    return { runs: "no", reason: `A hook with \`if\` never runs on ${code(event)}, which has no tool call.` };
  const { tool_name: called, tool_input: given } = input;
  if (typeof called !== "string") return unsure("the tool is not known");
  if (rule.length > MAX_RULE_LENGTH) return unsure(`the rule has over ${MAX_RULE_LENGTH} characters`);

  const { tool, pattern } = parseRule(rule);
  if (tool !== called)
    return { runs: "no", reason: `The tool is ${code(called)}, and ${its} names another.` };
  if (pattern === undefined) return fits;

  const field = RULE_FIELDS.get(tool);
  if (!field) return unsure(`how Claude Code reads a pattern for ${code(tool)} is not known`);
  const value: unknown = typeof given === "object" && given !== null && Reflect.get(given, field);
  if (typeof value !== "string" || value === "") return unsure(`the call's ${code(field)} is not known`);

  const isShell = field === "command";
  const answer = isShell ? shellRuleFits(pattern, value) : fileRuleFits(pattern, value, folders);
  if (answer) return fits;
  if (answer === undefined) return unsure("its pattern takes too long to test");
  if (answer === false)
    return { runs: "no", reason: `The ${isShell ? "command" : "file"} does not fit ${its}.` };
  return unsure(
    isShell
      ? "the command has variables, substitutions or the like. Claude Code often runs the hook then, to be safe"
      : "the file is outside the project",
  );
}
