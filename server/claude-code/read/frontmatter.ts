import matter from "gray-matter";
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { messageOf } from "@/server/errors";
import { MAX_DEPTH } from "@/server/excess";
import type { Flaw, JsonPath } from "../model";
import { blankDocument, type Document } from "./json";
import { excessFlaw, MAX_FRONTMATTER_LENGTH, pastLimit } from "./limits";
import { fieldsIn } from "./values";

const SPLIT_ONLY = {
  engines: {
    yaml: () => ({}),
    javascript: () => {
      throw new Error("Frontmatter is never run as code.");
    },
  },
};

const OPENER = /^---[ \t]*\n/;

const fault = (cause: Flaw["cause"], message: string, line?: number) =>
  blankDocument({ cause, message, line, jsonPath: [] });

/** Claude Code's second try: it quotes top-level values that hold YAML's signs, and reads tabs as spaces. */
function relaxed(block: string): string {
  return block
    .replace(
      /^([\w-]+): +(?!["'|>])(.*(?:[{}[\]*&#!|>%@`]|: ).*)$/gm,
      (_, key: string, value: string) => `${key}: ${JSON.stringify(value)}`,
    )
    .replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
}

function parse(block: string) {
  const lineCounter = new LineCounter();
  const document = parseDocument(block, {
    lineCounter,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "error",
  });
  return { document, lineAt: (offset: number) => lineCounter.linePos(offset).line };
}

function offsetOf(node: unknown, [step, ...rest]: JsonPath): number | undefined {
  if (step === undefined) return undefined;
  const pair = isMap(node)
    ? node.items.findLast(({ key }) => isScalar(key) && key.value === step)
    : undefined;
  const child = isSeq(node) ? node.items[Number(step)] : pair?.value;
  const start = pair?.key ?? child;
  return offsetOf(child, rest) ?? (isNode(start) ? start.range?.[0] : undefined);
}

/** The block begins with the opener's line break, so its lines count as the file's do. */
function readBlock(block: string): Document {
  const first = parse(block);
  if (first.document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION"))
    return blankDocument(pastLimit(`${MAX_DEPTH} levels`));
  const { document, lineAt } = first.document.errors.length > 0 ? parse(relaxed(block)) : first;
  const [error] = document.errors;
  if (error)
    return fault(
      "syntax",
      "The frontmatter is not valid YAML. Check the indentation and quotes.",
      lineAt(error.pos[0]),
    );
  try {
    const value: unknown = document.toJS();
    const excess = excessFlaw(value);
    if (excess) return blankDocument(excess);
    const lineOf = (path: JsonPath) => {
      const offset = offsetOf(document.contents, path);
      return offset === undefined ? undefined : lineAt(offset);
    };
    return { ...blankDocument(), value: fieldsIn(value), lineOf };
  } catch (error) {
    return messageOf(error).startsWith("Unresolved alias")
      ? fault("syntax", "The frontmatter has a YAML alias that leads nowhere.")
      : blankDocument(pastLimit("100 uses of YAML aliases"));
  }
}

/** A Markdown file's frontmatter. `namesHooks` holds even where it is too broken to read. */
export function readFrontmatter(source: string): { document: Document; namesHooks: boolean } {
  const text = source.replace(/^\uFEFF/, "").replace(/\r\n/g, "\n");
  const hiddenBy = (cause: string, mended: string) => {
    const { document, namesHooks } = readFrontmatter(mended);
    return { document: { ...document, faults: fault("syntax", cause, 1).faults }, namesHooks };
  };
  if (/^(\uFFFD{2})?\0?-\0-\0-/.test(text))
    return hiddenBy("The file is not UTF-8 text. Save it as UTF-8.", text.replace(/[\0\uFFFD]/g, ""));
  if (/^---[ \t]*\r/.test(text) && !text.includes("\n"))
    return hiddenBy(
      "Its lines end in CR alone, which hides the frontmatter. Save it with LF.",
      text.replaceAll("\r", "\n"),
    );
  const opened = text.trimStart();
  if (!OPENER.test(opened)) return { document: blankDocument(), namesHooks: false };

  // Measured before it is split, which takes quadratic time over blank lines.
  const [whole = ""] = opened.split("\n---", 1);
  if (whole.length > MAX_FRONTMATTER_LENGTH) {
    const flaw = pastLimit(`${MAX_FRONTMATTER_LENGTH} characters of frontmatter`);
    return { document: blankDocument(flaw), namesHooks: /^["']?hooks["']? *:/m.test(whole) };
  }

  const blankLines = text.slice(0, text.length - opened.length).replace(/[^\n]/g, "");
  const block = matter(opened.replace(OPENER, "---\n"), SPLIT_ONLY).matter;
  const document = readBlock(blankLines + block);
  const misplaced =
    opened !== text
      ? "The frontmatter must begin at the very start of the file."
      : !text.includes("\n---") && "The frontmatter has no closing `---`.";
  const faults: Flaw[] = misplaced
    ? [{ cause: "syntax", message: misplaced, line: 1, jsonPath: [] }]
    : document.faults;
  return {
    document: { ...document, faults },
    namesHooks: "hooks" in document.value || /^hooks *:/m.test(block),
  };
}
