import type { Subject as Matched } from "@/lib/claude-code/events";
import { code, codeList } from "@/server/wording";
import { quote } from "./check";
import { fold, isTool, meantTool, slipFor, wholesOf } from "./spelling";

/** A name in a matcher that matches nothing. */
export interface Miss {
  name: string;
  code: string;
  cause: string;
  /** What to put in its place. Empty where that cannot be told. */
  meant: string[];
  /** False where it may be a value that is not known here. */
  sure: boolean;
}

export const isToolName = ({ field }: Matched) => field === "tool_name";

function mcpMiss(name: string): Miss | null {
  if (/^mcp__[\w-]+__[\w-]+$/.test(name)) return null;
  const rest = name.replace(/^mcp[_-]*/i, "").replace(/_+$/, "");
  const meant = rest.includes("__") ? `mcp__${rest}` : rest ? `mcp__${rest}__.*` : "mcp__.*";
  const cause = `${quote(name)} is no tool's whole name. An MCP tool is named \`mcp__server__tool\`.`;
  return { name, code: "matcher-partial-name", cause, meant: [meant], sure: true };
}

export function missOf(name: string, matched: Matched): Miss | null {
  const { values, open, label } = matched;
  const ofTools = isToolName(matched);
  const isKnown = (word: string) => (ofTools ? isTool(word) : values.includes(word));
  const spelt = (word: string) => (isKnown(word) ? word : ofTools ? meantTool(word) : slipFor(word, values));
  if (isKnown(name)) return null;
  if (ofTools && /^mcp([_-]|$)/i.test(name)) return mcpMiss(name);

  // The user's own subagents, commands and servers can have any name.
  const isFree = open && !ofTools && matched.field !== "notification_type";
  const sameLetters = spelt(name);
  if (sameLetters?.toLowerCase() === name.toLowerCase()) {
    const cause = `${quote(name)} does not match ${code(sameLetters)}, since case counts.`;
    return { name, code: "matcher-wrong-case", cause, meant: [sameLetters], sure: !isFree };
  }
  if (isFree) return null;

  const unknown = { name, code: "matcher-unknown-name" };
  const words = name.split(/ +/).filter((word) => !/^(or|and)$/i.test(word));
  const listed = words.flatMap((word) => spelt(word) ?? []);
  if (words.length > 1 && listed.length === words.length && fold(sameLetters ?? "") !== fold(name))
    return {
      ...unknown,
      cause: `${quote(name)} is read as one name: a space parts no list.`,
      meant: listed,
      sure: true,
    };

  const wholes = wholesOf(name, values);
  if (wholes.length > 0 && (!sameLetters || wholes.includes(sameLetters))) {
    const cause = `A plain word must be the whole ${label}, and ${quote(name)} is only a part of one.`;
    return {
      name,
      code: "matcher-partial-name",
      cause,
      meant: sameLetters ? [sameLetters] : wholes,
      sure: true,
    };
  }
  const choices = ofTools ? "" : ` This event matches on ${codeList(values, "or")}.`;
  const meant = /^(all|any)$/i.test(name) ? ".*" : sameLetters;
  const sure = !open || meant !== undefined || (ofTools ? !/^[A-Z]\w*$/.test(name) : isTool(name));
  return {
    ...unknown,
    cause: `${quote(name)} is not a known ${label}.${choices}`,
    meant: meant ? [meant] : [],
    sure,
  };
}
