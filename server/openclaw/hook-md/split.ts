import matter from "gray-matter";
import { NEWEST, type Rules } from "../releases/rules";

/** Why a file has no frontmatter in OpenClaw's eyes. */
export type DelimiterFault = "absent" | "late" | "tagged" | "unclosed" | "not-utf8" | "byte-order-mark";

export type Split = { body: string } & ({ block: string } | { fault: DelimiterFault; line: number });

/** YAML takes quadratic time over a long list of keys, and gray-matter over blank lines. */
export const MAX_FRONTMATTER_LENGTH = 32 * 1024;

const DELIMITER = /^---\s*$/;
// gray-matter closes on any line that begins with its delimiter, and OpenClaw only on a bare one.
const CLOSER = "\0end";

const OPTIONS = {
  delimiters: ["---", CLOSER] as [string, string],
  engines: {
    yaml: () => ({}),
    javascript: () => {
      throw new Error("Frontmatter is never run as code.");
    },
  },
};

function faultOf(lines: string[]): { fault: DelimiterFault; line: number } {
  const [first = ""] = lines;
  if (first.includes("\0")) return { fault: "not-utf8", line: 1 };
  if (DELIMITER.test(first)) return { fault: "unclosed", line: 1 };
  if (first.trimStart().startsWith("---")) return { fault: "tagged", line: 1 };
  const late = lines.findIndex(
    (line, index) => DELIMITER.test(line) && /^[\w-]+:/.test(lines[index + 1] ?? ""),
  );
  return late < 0 ? { fault: "absent", line: 1 } : { fault: "late", line: late + 1 };
}

/** Null unless lines that only begin with `---` open and close a block. The rest of the opener is in it. */
function splitLoosely(lines: string[]): Split | null {
  const closer = lines.findIndex((line, index) => index > 0 && line.startsWith("---"));
  if (!lines[0]?.startsWith("---") || closer < 0) return null;
  return { block: lines.slice(0, closer).join("\n").slice(4), body: lines.slice(closer + 1).join("\n") };
}

/** The block starts on the file's second line. */
export function splitFrontmatter(text: string, rules: Rules = NEWEST): Split {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  if (rules.looseDelimiters) {
    if (text.startsWith("\uFEFF")) return { body: lines.join("\n"), fault: "byte-order-mark", line: 1 };
    return splitLoosely(lines) ?? { body: lines.join("\n"), ...faultOf(lines) };
  }
  const closer = lines.findIndex((line, index) => index > 0 && DELIMITER.test(line));
  if (!DELIMITER.test(lines[0] ?? "") || closer < 0) return { body: lines.join("\n"), ...faultOf(lines) };

  const block = lines.slice(1, closer).join("\n");
  if (block.length > MAX_FRONTMATTER_LENGTH) return { block, body: lines.slice(closer + 1).join("\n") };

  const file = matter(lines.with(0, "---").with(closer, CLOSER).join("\n"), OPTIONS);
  return { block: file.matter.slice(1), body: file.content };
}
