import { fileName } from "@/lib/text";
import { eventFacts } from "./events";
import { FORMER_TOOL_NAMES } from "./tools";

export { FORMER_TOOL_NAMES, TOOL_NAMES } from "./tools";

export type Matcher =
  | { kind: "all" }
  /** Compared whole, and by case. */
  | { kind: "names"; names: string[] }
  /** Found anywhere in the subject. */
  | { kind: "regex"; regex: RegExp }
  /** Matches nothing, and Claude Code does not say so. */
  | { kind: "invalid"; reason: string };

const NAME_LIST = /^[\w|, -]+$/;
const NARROW_NAME_LIST = /^[\w|]+$/;
const NARROW_EVENTS = new Set(["FileChanged", "StopFailure"]);

/** How Claude Code reads a matcher. An event that has no subject ignores it. */
export function parseMatcher(event: string, matcher: string | undefined): Matcher {
  if (!matcher || matcher === "*" || eventFacts(event)?.matches === null) return { kind: "all" };
  if ((NARROW_EVENTS.has(event) ? NARROW_NAME_LIST : NAME_LIST).test(matcher)) {
    const names = matcher.split(/[|,]/).map((name) => name.trim());
    return { kind: "names", names: names.filter(Boolean) };
  }
  try {
    return { kind: "regex", regex: new RegExp(matcher) };
  } catch (error) {
    return { kind: "invalid", reason: String(error).replace(/^.*: /s, "") };
  }
}

/** What the matchers of an event are compared with, taken from its input. */
export function subjectOf(event: string, input: Readonly<Record<string, unknown>>): string | undefined {
  const field = eventFacts(event)?.matches?.field;
  const value = field && input[field];
  if (typeof value !== "string") return undefined;
  return field === "file_path" ? fileName(value) : value;
}

/** This has no time limit, so the server calls it through `server/claude-code/match.ts`. */
export function matches(event: string, matcher: string | undefined, subject: string | undefined): boolean {
  const parsed = parseMatcher(event, matcher);
  if (parsed.kind === "all" || !subject) return true;
  if (parsed.kind === "invalid") return false;
  const former = [...FORMER_TOOL_NAMES].filter(([, current]) => current === subject).map(([name]) => name);
  return [subject, ...former].some((name) =>
    parsed.kind === "names" ? parsed.names.includes(name) : parsed.regex.test(name),
  );
}
