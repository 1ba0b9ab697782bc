import { eventFacts } from "@/lib/claude-code/events";
import { textField } from "@/lib/claude-code/handlers";
import { FORMER_TOOL_NAMES, parseMatcher } from "@/lib/claude-code/matcher";
import type { Problem } from "@/lib/problem";
import { code, codeList } from "@/server/wording";
import { matchesSubject } from "../match";
import { MAX_FILTER_LENGTH, patchFix, quote, type HookCheck, type Subject } from "./check";
import { alternativesOf, meantRules, printRule, rulesFix, type Rule } from "./rules";
import { isTool, meantTool } from "./spelling";

const WELL_FORMED = /^([\w-]+|mcp__[\w-]+__\*)(?:\((.*)\))?$/s;
/** A pipe with spaces round it is the shell's. */
const REGEX_LIKE = /^\^|\\s|\\\.|\S\|\S/;
/** Of a file, or after a space, `.*` is a fair wildcard. */
const REGEX_LIKE_COMMAND = /^[\w -]*\w\.\*$/;
const FILE_TOOLS = ["Edit", "Write"];

const removal = (subject: Subject) => patchFix(subject, "Remove the if", { remove: ["if"] });

function meantBy(text: string, { entry }: Subject): Rule[] | null {
  const parts = alternativesOf(text.replace(/(?<=\))\s*(\|\||or\b)?\s*(?=[A-Z]\w+\()/g, "|")).filter(Boolean);
  const rules = parts.map(meantRules);
  if (!rules.includes(null)) return rules.flatMap((it) => it ?? []);
  // A bare pattern, such as `git *`, is about the tool that the matcher names.
  const tool = entry.matcher ?? "";
  return isTool(tool) && /^[\w*./][\w*./: -]*$/.test(text) ? [{ tool, pattern: text }] : null;
}

function malformed(subject: Subject, text: string): Problem {
  const isAll = /^(\.?\*|true)?$/.test(text.trim());
  const rules = isAll ? null : meantBy(text, subject);
  const advice = !rules
    ? ""
    : rules.length === 1
      ? ` Write ${rules.map((rule) => quote(printRule(rule))).join()}.`
      : " For several, give the hook one copy for each.";
  return {
    code: "if-malformed",
    severity: "error",
    summary: "Its `if` is not a permission rule",
    message: `${quote(text)} never holds. \`if\` takes one rule, such as \`Bash(git *)\`: a tool's exact name, and a pattern whose only wildcard is \`*\`.${advice}`,
    fix: isAll ? removal(subject) : rules ? rulesFix(subject, rules) : undefined,
  };
}

function againstMatcher(subject: Subject, { tool, pattern }: Rule): Problem[] {
  const { entry, install } = subject;
  const { event, matcher = "" } = entry;
  const isWholeServer = tool.startsWith("mcp__") && !/^mcp__.+__[\w-]+$/.test(tool);
  if (isWholeServer) return [];
  if (matchesSubject(event, matcher, FORMER_TOOL_NAMES.get(tool) ?? tool) === false) {
    return [
      {
        code: "if-contradicts-matcher",
        severity: "error",
        summary: "Its matcher and its `if` never agree",
        message: `Its \`if\` holds only for ${code(tool)}, which the matcher ${quote(matcher)} does not take. Both must fit, so make them name the same tool.`,
        fix: patchFix(subject, `Match ${tool}`, { matcher: tool }),
      },
    ];
  }

  const parsed = parseMatcher(event, matcher);
  const siblings = install.hooks.filter((it) => it.event === event && it.command === entry.command);
  const isCovered = (name: string) =>
    siblings.some((it) => textField(it.handler, "if")?.split("(")[0] === name);
  const left = FILE_TOOLS.filter(
    (name) => parsed.kind === "names" && parsed.names.includes(name) && !isCovered(name),
  );
  if (left.length === 0 || !FILE_TOOLS.includes(tool)) return [];
  return [
    {
      code: "if-narrower-than-matcher",
      severity: "warning",
      summary: `Its \`if\` leaves out ${codeList(left)}`,
      message: `The matcher names ${codeList(left)} too, but an \`if\` holds only for the one tool that it names, here ${code(tool)}. Give the hook one copy for each tool.`,
      fix: rulesFix(
        subject,
        [tool, ...left].map((name) => ({ tool: name, pattern })),
      ),
    },
  ];
}

export const checkCondition: HookCheck = (subject) => {
  const { event, handler } = subject.entry;
  const text = textField(handler, "if");
  const facts = eventFacts(event);
  if (!text || !facts || text.length > MAX_FILTER_LENGTH) return [];
  if (!facts.takesIf) {
    return [
      {
        code: "if-without-tool",
        severity: "error",
        summary: `\`if\` never holds on ${code(event)}`,
        message: `\`if\` is tested against a tool call, and ${code(event)} has none, so this hook never runs. Remove it, and test the input in the hook itself.`,
        fix: removal(subject),
      },
    ];
  }

  const [, tool, pattern] = WELL_FORMED.exec(text) ?? [];
  if (!tool || alternativesOf(text).length > 1 || /\)\s*(or\b|&&)?\s*[A-Z]\w+\(/.test(text))
    return [malformed(subject, text)];
  const isSlip =
    !isTool(tool) && !tool.startsWith("mcp__") && (meantTool(tool) !== undefined || /^[a-z]/.test(tool));
  if (isSlip) return [malformed(subject, text)];
  if (pattern && (REGEX_LIKE.test(pattern) || (tool === "Bash" && REGEX_LIKE_COMMAND.test(pattern)))) {
    const summary = "Its `if` is written as a regex";
    const problem = malformed(subject, text);
    const message = problem.message.replace(
      "never holds.",
      "is no regex: its marks are taken as they stand.",
    );
    return [{ ...problem, code: "if-regex", severity: "warning", summary, message }];
  }
  return againstMatcher(subject, { tool, pattern });
};
