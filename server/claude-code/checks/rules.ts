import type { Fix } from "@/lib/problem";
import { distinct, hookFix, patchFix, type Subject } from "./check";
import { isTool, meantTool } from "./spelling";

/** A permission rule, `Tool(pattern)`. */
export interface Rule {
  tool: string;
  pattern?: string;
}

export const printRule = ({ tool, pattern }: Rule) => (pattern === undefined ? tool : `${tool}(${pattern})`);

/** Splits at the pipes and commas that stand outside any brackets. */
export function alternativesOf(text: string): string[] {
  const parts: string[] = [];
  let part = "";
  let depth = 0;
  for (const [token] of text.matchAll(/\\.|./gs)) {
    if ("([{".includes(token)) depth++;
    if (")]}".includes(token)) depth--;
    if (depth > 0 || !"|,".includes(token)) part += token;
    else {
      parts.push(part);
      part = "";
    }
  }
  return [...parts, part];
}

const asWildcard = (pattern: string) =>
  pattern
    .trim()
    .replace(/^\^|\$$/g, "")
    .replace(/\\s[+*]?/g, " ")
    .replace(/(?<!\\)\.[*+]/g, "*")
    .replaceAll("\\.", ".");

/** What a rule was meant to say, however loosely it is written. Null if it names no tool. */
export function meantRules(text: string): Rule[] | null {
  const [, name = "", rest = ""] = /^([\w-]+)\s*([(:].*)?$/s.exec(text.trim()) ?? [];
  const tool = isTool(name) || name.startsWith("mcp__") ? name : meantTool(name);
  if (!tool) return null;
  const inside = rest.startsWith("(") ? rest.slice(1).replace(/\)$/, "") : rest.slice(1);
  if (/^(\.?\*)?$/.test(inside)) return [{ tool }];
  // With spaces round it, a pipe is the shell's.
  const patterns = inside.includes(" | ") ? [inside] : alternativesOf(inside);
  return patterns.map((pattern) => ({ tool, pattern: asWildcard(pattern) }));
}

/** A handler takes one `if`, so several rules need a copy of the hook each. */
export function rulesFix(subject: Subject, rules: Rule[]): Fix | undefined {
  const plain = distinct(rules.filter(({ pattern }) => pattern === undefined).map(({ tool }) => tool));
  const filters: { matcher: string; if?: string }[] = [
    ...(plain.length > 0 ? [{ matcher: plain.join("|") }] : []),
    ...rules
      .filter(({ tool }) => !plain.includes(tool))
      .map((rule) => ({ matcher: rule.tool, if: printRule(rule) })),
  ];
  const [only, ...more] = filters;
  if (!only) return undefined;
  if (more.length > 0)
    return hookFix(subject, `Split into ${filters.length} hooks`, { kind: "split-hook", filters });
  return only.if === undefined
    ? patchFix(subject, `Match ${only.matcher}`, { matcher: only.matcher, remove: ["if"] })
    : patchFix(subject, `Set if to ${only.if}`, { matcher: only.matcher, set: { if: only.if } });
}
