import { isDeepStrictEqual } from "node:util";
import { parse } from "dotenv";
import { Failure, refuse } from "@/server/errors";
import { TimeBudget } from "@/server/time-limit";
import { lineEndOf } from "./lines";

/** Where one variable is set, as offsets into the text. */
export interface Assignment {
  name: string;
  /** Of its first line, past any BOM. */
  start: number;
  /** Quotes included. */
  valueStart: number;
  valueEnd: number;
  /** Of its last line, short of the line end. */
  end: number;
}

// dotenv gives no positions, so this follows its grammar. Every edit is read back by dotenv itself.
const QUOTED = ["'", '"', "`"]
  .map((mark) => String.raw`\s*${mark}(?:\\${mark}|[^${mark}])*${mark}`)
  .join("|");
const ASSIGNMENT = new RegExp(
  String.raw`^(?<head>[^\S\r\n]*(?:export\s+)?(?<name>[\w.-]+)(?:\s*=|:(?:\r\n|\s)))(?<value>${QUOTED}|[^#\r\n]+)?[^\S\r\n]*(?:#.*)?$`,
  "gm",
);

export function assignmentsIn(text: string): Assignment[] {
  return [...text.matchAll(ASSIGNMENT)].map(
    ({ 0: whole, index, groups: { head = "", name = "", value = "" } = {} }) => {
      const valueStart = index + head.length + (value.trim() ? value.length - value.trimStart().length : 0);
      const start = index + (head.startsWith("\uFEFF") ? 1 : 0);
      return {
        name,
        start,
        valueStart,
        valueEnd: valueStart + value.trim().length,
        end: index + whole.length,
      };
    },
  );
}

const MAX_UNTIMED_LENGTH = 4096;
const budget = new TimeBudget({ eachMs: 500, totalMs: Infinity });

/** Undefined if it takes too long, as dotenv does over a great many blank lines. */
export function variablesIn(text: string): Record<string, string> | undefined {
  return text.length <= MAX_UNTIMED_LENGTH ? parse(text) : budget.run(text, () => parse(text));
}

/** Sets a variable in a `.env`, or with null removes every line that sets it. All other bytes stay. */
export function setVariable(text: string, name: string, value: string | null): string {
  if (!/^[\w.-]+$/.test(name)) {
    throw new Failure(
      "refused",
      "A variable's name may hold only letters, digits, `_`, `.` and `-`. Rename it.",
    );
  }
  if (text.includes("\0")) refuse("The `.env` is not UTF-8 text, so nothing can read it. Save it as UTF-8.");
  const { [name]: old, ...others } =
    variablesIn(text) ?? refuse("The `.env` takes too long to read. Remove its runs of blank lines.");
  const intended = value === null ? others : { ...others, [name]: value };
  if (old === value) return text;

  const own = assignmentsIn(text).filter((assignment) => assignment.name === name);
  const attempts =
    value === null ? [own.reduceRight(withoutLines, text)] : withValue(text, name, value, own.at(-1));
  const edited = attempts.find((attempt) => isDeepStrictEqual(parse(attempt), intended));
  if (edited !== undefined) return edited;

  const isWritable =
    value === null || spellingsOf(value).some((spelling) => parse(`A=${spelling}`).A === value);
  throw new Failure(
    "refused",
    isWritable
      ? `Changing \`${name}\` would change how other lines of the \`.env\` are read. Look for an unclosed quote or an unfinished line there.`
      : `A \`.env\` cannot hold the value of \`${name}\`: no quoting reads back the same for its mix of quotes, backslashes and line ends. Set it in the environment instead.`,
  );
}

/** The ways to write a value, plainest first. Not all of them read back. */
function spellingsOf(value: string): string[] {
  const escaped = `"${value.replaceAll("\n", "\\n").replaceAll("\r", "\\r")}"`;
  const quoted = [`'${value}'`, escaped, `\`${value}\``];
  const clean = quoted.filter((spelling) => !value.includes(spelling.charAt(0)));
  if (/[\r\n]/.test(value)) return [...clean.filter((spelling) => spelling === escaped), ...clean, ...quoted];
  // A bare value that opens with a quote would swallow lines that are added later.
  return /^['"`]/.test(value) ? [...clean, ...quoted] : [value, ...clean, ...quoted];
}

function withValue(text: string, name: string, value: string, last: Assignment | undefined): string[] {
  const lineEnd = lineEndOf(text);
  const spellings = spellingsOf(value).map((spelling) => spelling.replaceAll("\n", lineEnd));
  if (!last) {
    const isLineOpen = /[^\r\n\uFEFF]$/.test(text);
    return spellings.map((spelling) =>
      isLineOpen ? `${text}${lineEnd}${name}=${spelling}` : `${text}${name}=${spelling}${lineEnd}`,
    );
  }
  const mark = /^['"`]/.exec(text.slice(last.valueStart, last.valueEnd))?.[0];
  const sameQuotes = spellings.filter(
    (spelling) => mark && spelling.startsWith(mark) && !value.includes(mark),
  );
  return [...sameQuotes, ...spellings].map(
    (spelling) => text.slice(0, last.valueStart) + spelling + text.slice(last.valueEnd),
  );
}

function withoutLines(text: string, { start, end }: Assignment): string {
  const [above, below] = [text.slice(0, start), text.slice(end)];
  return below ? above + below.replace(/^(\r\n?|\n)/, "") : above.replace(/(\r\n?|\n)$/, "");
}
