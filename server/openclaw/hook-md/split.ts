import matter from "gray-matter";

/** Why a file has no frontmatter in OpenClaw's eyes. */
export type DelimiterFault = "absent" | "late" | "tagged" | "unclosed" | "not-utf8";

export type Split = { body: string } & ({ block: string } | { fault: DelimiterFault; line: number });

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

/** The block starts on the file's second line. */
export function splitFrontmatter(text: string): Split {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const closer = lines.findIndex((line, index) => index > 0 && DELIMITER.test(line));
  if (!DELIMITER.test(lines[0] ?? "") || closer < 0) return { body: lines.join("\n"), ...faultOf(lines) };

  const file = matter(lines.with(0, "---").with(closer, CLOSER).join("\n"), OPTIONS);
  return { block: file.matter.slice(1), body: file.content };
}
