import path from "node:path";
import JSON5 from "json5";
import { EVENTS } from "@/lib/claude-code/events";
import { RULE_FIELDS, type CallVerdict, type ToolCall } from "@/lib/claude-code/tester";
import { TOOL_NAMES } from "@/lib/claude-code/tools";
import { messageOf, refuse } from "@/server/errors";
import { expandPath } from "@/server/host";
import { code, didYouMean } from "@/server/wording";
import type { Install } from "./model";
import type { Survey } from "./survey";
import { wouldRun } from "./would-run";

const CALL_EVENTS = EVENTS.filter(({ stage, takesIf }) => stage === "tool" && takesIf);
const RANK = { yes: 0, maybe: 1, no: 2 };

function toolInput({ tool, input }: ToolCall, { host, project }: Install): unknown {
  const field = RULE_FIELDS.get(tool);
  // A shell command may open with a brace too, but not with a key.
  if (/^\{\s*(["']?\w+["']?\s*:|\})/.test(input) || (!field && input)) {
    try {
      return JSON5.parse(input);
    } catch (error) {
      refuse(`The input is not JSON: ${messageOf(error).replace("JSON5: ", "")}.`);
    }
  }
  if (!field || !input) return {};
  if (field === "command") return { command: input };
  return { file_path: input.startsWith("~") ? expandPath(host, input) : path.resolve(project, input) };
}

/** Which hooks one tool call would meet, on each of its events that has any. It runs nothing. */
export function testCall(survey: Survey, call: ToolCall): CallVerdict {
  const input = { tool_name: call.tool, tool_input: toolInput(call, survey.install) };
  const isKnown = TOOL_NAMES.includes(call.tool) || /^mcp__.+__./.test(call.tool);
  const hint = didYouMean(call.tool, TOOL_NAMES) || " An MCP tool is named `mcp__server__tool`.";
  return {
    warning: isKnown ? null : `No tool is known as ${code(call.tool)}.${hint}`,
    events: CALL_EVENTS.map(({ name, when }) => ({
      name,
      when,
      hooks: wouldRun(survey, name, input).sort((a, b) => RANK[a.runs] - RANK[b.runs]),
    })).filter(({ hooks }) => hooks.length > 0),
  };
}
