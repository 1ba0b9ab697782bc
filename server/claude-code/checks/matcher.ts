import { eventFacts, type Subject as Matched } from "@/lib/claude-code/events";
import { FORMER_TOOL_NAMES, parseMatcher } from "@/lib/claude-code/matcher";
import type { Problem } from "@/lib/problem";
import { code, codeList } from "@/server/wording";
import { matchesSubject, valuesTaken } from "../match";
import { distinct, MAX_FILTER_LENGTH, patchFix, quote, type HookCheck, type Subject } from "./check";
import { isToolName, missOf } from "./matcher-names";
import { alternativesOf, meantRules, printRule, rulesFix, type Rule } from "./rules";
import { isTool, meantTool, RETIRED_TOOLS } from "./spelling";

const PLAIN = /^[\w -]+$/;
const ANCHORED = /^\^\((?:\?:)?([^()]*)\)\$$|^\^([\w-]+)\$$/;
const FILE_PATTERN = /^[^\s()]*(\/|\*\.[\w{]|\\\.\w|^\.\w+$|\w\.\w+$)/;

interface Reading extends Subject {
  matcher: string;
  matched: Matched;
  /** Its alternatives, without the anchors round them all. */
  parts: string[];
  isRegex: boolean;
  /** The known values that a matcher takes on this event. */
  takes: (matcher: string) => readonly string[];
}

type MatcherCheck = (reading: Reading) => Problem | null;

const matcherFix = (subject: Subject, matcher: string) => patchFix(subject, `Use ${matcher}`, { matcher });

/** One pattern makes the whole list a regex, in which plain names would match inside others. */
function joined(parts: string[]): string {
  const list = distinct(parts).join("|");
  if (parts.includes(".*")) return "*";
  const isMixed = parts.some((part) => PLAIN.test(part)) && !parts.every((part) => PLAIN.test(part));
  return isMixed ? `^(${list})$` : list;
}

/** Whether one alternative of a regex matches a known value. The empty group keeps a plain word a regex. */
const isFoundIn = ({ takes }: Reading, part: string) => takes(`${part}()`).length > 0;

/** Whether anything at all gets through, going by the known values and the MCP tools that it names. */
function isAlive({ entry, matcher, parts, takes }: Reading): boolean {
  const mcpTools = parts
    .filter((part) => part.startsWith("mcp__"))
    .map((part) => part.replace(/\.[*+]/g, "x__x"));
  return (
    takes(matcher).length > 0 ||
    mcpTools.some((name) => /^mcp__.+__./.test(name) && matchesSubject(entry.event, matcher, name) !== false)
  );
}

const permissionSyntax: MatcherCheck = (reading) => {
  const { entry, matched, parts, takes } = reading;
  const isRule = (part: string) => {
    const [, name = ""] = /^([\w-]+)\s*[(:]/.exec(part) ?? [];
    if (name.startsWith("mcp__")) return /[ :]|\(\*/.test(part);
    return (
      (isTool(name) || RETIRED_TOOLS.includes(name) || meantTool(name)?.toLowerCase() === name) &&
      takes(part).length === 0
    );
  };
  const written = parts.find(isRule);
  if (!isToolName(matched) || written === undefined) return null;
  const rules = parts.map(meantRules);
  const [example] = meantRules(written) ?? [];
  const advice =
    example?.pattern === undefined
      ? "Write the name alone."
      : `Match ${code(example.tool)}, and put ${quote(printRule(example))} in the handler's \`if\`.`;
  const isMechanical = entry.handler.if === undefined && !rules.includes(null);
  return {
    code: "matcher-permission-syntax",
    severity: isAlive(reading) ? "warning" : "error",
    summary: `${quote(written)} belongs in \`if\``,
    message: `A matcher is compared with the tool's name alone, so ${quote(written)} never matches. ${advice}`,
    fix: isMechanical
      ? rulesFix(
          reading,
          rules.flatMap((it) => it ?? []),
        )
      : undefined,
  };
};

const filePattern: MatcherCheck = (reading) => {
  const { entry, matcher, matched, parts } = reading;
  const isPath = (part: string) => FILE_PATTERN.test(part) && !part.includes("mcp");
  if (!isToolName(matched) || !parts.some(isPath) || isAlive(reading)) return null;
  const isGlob =
    entry.handler.if === undefined && parts.every((part) => isPath(part) && !/[\\${^]|\.\*/.test(part));
  const rules = parts.flatMap((pattern): Rule[] => ["Edit", "Write"].map((tool) => ({ tool, pattern })));
  return {
    code: "matcher-file-pattern",
    severity: "error",
    summary: "Its matcher names files, not tools",
    message: `A matcher is compared with the tool's name, never with a path, so ${quote(matcher)} never matches. Match \`Edit\` or \`Write\`, and put the files in \`if\`, as in \`Edit(*.ts)\`.`,
    fix: isGlob ? rulesFix(reading, rules) : undefined,
  };
};

const brokenPattern: MatcherCheck = (reading) => {
  const { entry, matcher, parts } = reading;
  const parsed = parseMatcher(entry.event, matcher);
  const isGlob = parts.some((part) => /__\*./.test(part));
  if (parsed.kind !== "invalid" && !isGlob) return null;
  const meant = joined(parts.map((part) => part.replace(/(?<![.\\])\*+/g, ".*")));
  // FileChanged watches the files that its matcher names, so a regex would not do either.
  const isMended =
    entry.event !== "FileChanged" && meant !== matcher && parseMatcher(entry.event, meant).kind !== "invalid";
  const cause =
    parsed.kind === "invalid"
      ? `is not a valid one (${parsed.reason}), so it matches nothing`
      : "in one `*` only repeats the character before it";
  return {
    code: "matcher-invalid",
    severity: isAlive(reading) ? "warning" : "error",
    summary: isMended ? "Its matcher is a glob, not a regex" : "Its matcher is not a valid regex",
    message: `${quote(matcher)} is read as a regex, and ${cause}.${isMended ? ` Write ${quote(meant)}.` : ""}`,
    fix: isMended ? matcherFix(reading, meant) : undefined,
  };
};

const wrongNames: MatcherCheck = (reading) => {
  const { matched, parts, isRegex, takes, matcher } = reading;
  // In a regex a word may be a part of a name, an MCP tool's too.
  const isName = (part: string) =>
    PLAIN.test(part) && (!isRegex || (!isFoundIn(reading, part) && !part.includes("__")));
  const misses = parts.flatMap((part) => (isName(part) && missOf(part, matched)) || []);
  const isDead = misses.length === parts.length;
  const [first, ...others] = misses.filter(
    ({ name, meant }) =>
      isDead ||
      !(
        RETIRED_TOOLS.includes(name) ||
        (meant.length > 0 && meant.every((it) => takes(matcher).includes(it)))
      ),
  );
  if (!first) return null;

  const mended = parts.flatMap((part) => {
    const meant = misses.find(({ name }) => name === part)?.meant ?? [];
    return meant.length > 0 ? meant : [part];
  });
  const meant = first.meant.length > 0 ? joined(mended) : null;
  const isSure = misses.every(({ sure }) => sure);
  return {
    code: first.code,
    severity: isDead ? (isSure ? "error" : "warning") : meant || !matched.open ? "warning" : "info",
    summary: meant
      ? `${quote(first.name)} should be ${quote(first.meant.join("|"))}`
      : `${quote(first.name)} is not a known ${matched.label}`,
    message: `${[first, ...others.slice(0, 2)].map(({ cause }) => cause).join(" ")}${meant ? ` Write ${quote(meant)}.` : ""}`,
    fix: meant ? matcherFix(reading, meant) : undefined,
  };
};

const deadPattern: MatcherCheck = (reading) => {
  const { matcher, matched, parts, takes } = reading;
  // The user's own subagents, commands and servers can have any name.
  if (matched.open && !isToolName(matched)) return null;
  const spelt = (word: string) =>
    matched.values
      .map((value) => value.slice(0, word.length))
      .find((it) => it.toLowerCase() === word.toLowerCase());
  const recased = (part: string) => part.replace(/(?<![\\\w])[a-z]\w{2,}/gi, (word) => spelt(word) ?? word);
  // An open pattern, such as `.*write.*`, may be meant for MCP tools.
  const mended = parts.map((part) =>
    /^\.|mcp/.test(part) || isFoundIn(reading, part) ? part : recased(part),
  );
  const negated = /^!(\w+)$/.exec(matcher)?.[1];
  const list = joined(mended.filter(Boolean));
  const meant = negated ? `^(?!${negated}$)` : ANCHORED.test(matcher) ? `^(${mended.join("|")})$` : list;
  const taken = takes(matcher);
  const gained = takes(meant).filter((value) => !taken.includes(value));

  const couldBeMcp =
    !/^[^(]*[\s"'=!&@]|^\^?[A-Z][a-z]+[A-Za-z]*\.[*+]./.test(matcher) || matcher.includes("mcp__");
  const isDead = !isAlive(reading) && (gained.length > 0 || !matched.open || !couldBeMcp);
  if (!isDead && (gained.length === 0 || matcher.includes("(?"))) return null;
  const advice = isToolName(matched)
    ? "It sees the tool's name alone: to filter by command or file, use `if`."
    : `This event matches on ${codeList(matched.values, "or")}.`;
  return {
    code: "matcher-misses",
    severity: isDead ? "error" : "warning",
    summary: isDead ? `Its matcher fits no ${matched.label}` : `Its matcher misses ${code(gained[0] ?? "")}`,
    message:
      gained.length > 0
        ? `${quote(matcher)} is read as a regex, in which case, spaces, commas and \`!\` count as they stand. It misses ${codeList(gained.slice(0, 3))}. Write ${quote(meant)}.`
        : `${quote(matcher)} is read as a regex, and fits no ${matched.label}. ${advice}`,
    fix: gained.length > 0 ? matcherFix(reading, meant) : undefined,
  };
};

const overMatch: MatcherCheck = (reading) => {
  const { matcher, parts, takes, isRegex } = reading;
  if (!isRegex || matcher.startsWith("^")) return null;
  const bracketed = /^\[([A-Z]\w+(?:[|,] ?\w+)*)\]$/.exec(matcher)?.[1];
  const named =
    bracketed?.split(/[|,] ?/) ?? parts.filter(Boolean).map((part) => part.replace(/(?<=[a-z])\*$/, ".*"));
  const isWhole = (part: string) => takes(`^(${part})$`).length > 0;
  const meant = bracketed
    ? joined(named)
    : `^(${named.map((it) => (isWhole(it) || it.endsWith("*") ? it : `.*(${it}).*`)).join("|")})$`;
  // A tool that is taken only by its former name would puzzle more than help.
  const passed = [...takes(meant), ...FORMER_TOOL_NAMES.values()];
  const extra = takes(matcher).filter((value) => !passed.includes(value));
  if (extra.length === 0) return null;
  const isGross = bracketed !== undefined || parts.includes("");
  const cause = bracketed
    ? "square brackets stand for any one of the letters in them"
    : isGross
      ? "an empty alternative matches everything"
      : "a regex matches anywhere in a name";
  return {
    code: "matcher-too-wide",
    severity: isGross ? "warning" : "info",
    summary: `Its matcher also takes ${code(extra[0] ?? "")}`,
    message: `${quote(matcher)} is read as a regex, and ${cause}, so it also takes ${codeList(extra.slice(0, 3))}. If that is not meant, write ${quote(meant)}.`,
    fix: matcherFix(reading, meant),
  };
};

/** Each assumes that those before it found nothing. */
const CHECKS = [permissionSyntax, filePattern, brokenPattern, wrongNames, deadPattern, overMatch];

function ignored(subject: Subject, matcher: string): Problem {
  const { event } = subject.entry;
  return {
    code: "matcher-ignored",
    severity: "warning",
    summary: `${code(event)} ignores its matcher`,
    message: `${code(event)} takes no matcher, so ${quote(matcher)} filters nothing and the hook runs every time. Test the input in the hook itself.`,
    fix: patchFix(subject, "Remove the matcher", { matcher: "" }),
  };
}

function invalid(matcher: string, summary: string, fix?: Problem["fix"]): Problem {
  const message = `${summary}: ${quote(matcher)}. List names, as in \`Edit|Write\`, or write \`*\` for all.`;
  return { code: "matcher-invalid", severity: fix ? "error" : "warning", summary, message, fix };
}

export const checkMatcher: HookCheck = (subject) => {
  const { event, matcher = "" } = subject.entry;
  const matched = eventFacts(event)?.matches;
  if (matched === undefined || /^(\.?\*)?$/.test(matcher) || matcher.length > MAX_FILTER_LENGTH) return [];
  if (matched === null) return [ignored(subject, matcher)];

  const parsed = parseMatcher(event, matcher);
  const unanchored = matcher.replace(ANCHORED, "$1$2");
  const parts =
    parsed.kind === "names" ? parsed.names : alternativesOf(unanchored).map((part) => part.trim());
  const untested: string[] = [];
  const takes = (text: string) => {
    const values = valuesTaken(event, text);
    if (!values) untested.push(text);
    return values ?? [];
  };
  const reading = { ...subject, matcher, matched, parts, isRegex: parsed.kind !== "names", takes };
  if (parts.length === 0) return [invalid(matcher, "Its matcher names nothing", matcherFix(subject, "*"))];
  if (!valuesTaken(event, matcher)) return [invalid(matcher, "Its matcher takes too long to test")];
  const narrow = matcher.normalize("NFKC");
  if (narrow !== matcher && takes(matcher).length === 0 && takes(narrow).length > 0)
    return [invalid(matcher, "Its matcher has full-width letters or signs", matcherFix(subject, narrow))];
  for (const check of CHECKS) {
    const problem = check(reading);
    // The checks try variants of the matcher, and one that went untested would make the finding a guess.
    if (problem) return untested.length > 0 ? [] : [problem];
  }
  return [];
};
