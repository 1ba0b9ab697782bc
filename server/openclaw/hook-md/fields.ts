import { isAlias, isMap, isScalar, parseDocument, type Document } from "yaml";
import { messageOf } from "@/server/errors";
import { NEWEST, type Rules } from "../releases/rules";

export interface Frontmatter {
  /** Every value as text, a structured one as JSON. */
  fields: Map<string, string>;
  /** Set when the block is not valid YAML, so that `fields` comes from reading it line by line. */
  yamlFault: { reason: string; offset: number } | null;
  /** YAML's reading of the values for which OpenClaw takes the raw line instead. */
  overruled: Map<string, unknown>;
}

const FIELD_LINE = /^([\w-]+):\s*(.*)$/;
const PROSE_LINE = /^(["']?)(description|summary|read_when)\1:\s*(\S.*)$/;
const BLOCK_SCALAR = /^[|>]([1-9][+-]?|[+-][1-9]?)?$/;
const PROSE_FIELDS = 3;

const unquote = (text: string) => (/^(["'])(.*\1)?$/s.test(text) ? text.slice(1, -1) : text);
const parse = (block: string) =>
  parseDocument(block, { schema: "core", prettyErrors: false, logLevel: "error" });

function lineAround(block: string, offset: number) {
  const start = block.lastIndexOf("\n", offset) + 1;
  const end = block.indexOf("\n", offset);
  return { start, end: end < 0 ? block.length : end };
}

function topLevelKeys({ contents }: Document.Parsed) {
  if (!isMap(contents)) return [];
  return contents.items.flatMap(({ key, value }) =>
    isScalar(key) ? [{ name: key.value, offset: key.range[0], isAlias: isAlias(value) }] : [],
  );
}

/** `key: value`, or `key:` above an indented block. The last of duplicates wins. */
function readByLine(block: string): Map<string, string> {
  const fields = new Map<string, string>();
  for (const paragraph of block.split(/\n(?=[^ \t\n])/)) {
    const [head = "", ...below] = paragraph.split("\n");
    const [, key, inline = ""] = FIELD_LINE.exec(head) ?? [];
    const indented = /^[ \t]/.test(below[0] ?? "") ? below.join("\n").trim() : "";
    const value = inline.trim() ? unquote(inline.trim()) : indented;
    if (key && value) fields.set(key, value);
  }
  return fields;
}

/** Quotes a line of prose that trips YAML, as OpenClaw does. Null if the first fault is anything else. */
function quoteProse(block: string, document: Document.Parsed): string | null {
  const keys = topLevelKeys(document);
  const [error] = document.errors;
  const offset = error?.pos[0] ?? keys.find((key) => key.name === "description" && key.isAlias)?.offset;
  if (offset === undefined) return null;

  const { start, end } = lineAround(block, offset);
  const [, , name, value] = PROSE_LINE.exec(block.slice(start, end).trimEnd()) ?? [];
  if (!value || BLOCK_SCALAR.test(value) || !keys.some((key) => key.name === name && key.offset === start))
    return null;
  const isStrayColon = error?.code === "BLOCK_AS_IMPLICIT_KEY" && value.includes(": ");
  if (name !== "description" && !isStrayColon) return null;
  return `${block.slice(0, start)}${String(name)}: ${JSON.stringify(unquote(value))}${block.slice(end)}`;
}

function asText(value: unknown): string {
  if (typeof value === "string") return value.trim();
  return typeof value === "number" ? String(value) : JSON.stringify(value);
}

function readYaml(block: string, document: Document.Parsed, byLine: Map<string, string>): Frontmatter {
  const failed = (reason: string, offset = 0) => ({
    fields: byLine,
    yamlFault: { reason, offset },
    overruled: new Map(),
  });
  const [error] = document.errors;
  if (error) return failed(error.message, error.pos[0]);
  if (!isMap(document.contents)) return failed("It is not a list of `key: value` lines");

  const hasInlineColon = new Set(
    topLevelKeys(document).flatMap(({ offset }) => {
      const [, key, rest] = FIELD_LINE.exec(block.slice(offset, lineAround(block, offset).end)) ?? [];
      return rest?.includes(":") ? [key] : [];
    }),
  );
  const fields = new Map(byLine);
  const overruled = new Map<string, unknown>();
  try {
    for (const [written, value] of Object.entries(document.toJS() as Record<string, unknown>)) {
      const key = written.trim();
      if (value === null) continue;
      if (typeof value === "object" && hasInlineColon.has(key) && byLine.has(key)) overruled.set(key, value);
      else fields.set(key, asText(value));
    }
  } catch (error) {
    return failed(messageOf(error));
  }
  return { fields, yamlFault: null, overruled };
}

export function readFrontmatter(written: string, rules: Rules = NEWEST): Frontmatter & { block: string } {
  const byLine = readByLine(written);
  if (!written) return { block: written, fields: byLine, yamlFault: null, overruled: new Map() };

  for (let block = written, repairs = 0; ; repairs++) {
    const document = parse(block);
    const frontmatter = readYaml(block, document, byLine);
    const repaired =
      rules.repairsProse && frontmatter.yamlFault && repairs < PROSE_FIELDS && quoteProse(block, document);
    if (!repaired || repaired === block) return { ...frontmatter, block };
    block = repaired;
  }
}
