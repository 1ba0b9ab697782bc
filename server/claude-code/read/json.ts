import { parse, type ValueNode } from "@humanwhocodes/momoa";
import JSON5 from "json5";
import * as z from "zod";
import { keyOf, parseTree, type Tree } from "@/server/changes/json5/tree";
import { code } from "@/server/wording";
import type { Flaw, FlawCause, JsonPath } from "../model";
import { excessFlaw } from "./limits";
import { isFields, kindOf, KINDS, type Fields } from "./values";

/** A file's content, however badly it is written. */
export interface Document {
  value: Fields;
  /** Each of these keeps Claude Code from reading the file. */
  faults: Flaw[];
  duplicates: Flaw[];
  /** The line of a key or item, or of its nearest ancestor that exists. */
  lineOf: (path: JsonPath) => number | undefined;
}

const MAX_MISSING_COMMAS = 3;
const json5Error = z.object({ lineNumber: z.number(), columnNumber: z.number(), message: z.string() });

const fault = (cause: FlawCause, message: string, line?: number): Flaw => ({
  cause,
  message,
  line,
  jsonPath: [],
});

export const blankDocument = (...faults: Flaw[]): Document => ({
  value: {},
  faults,
  duplicates: [],
  lineOf: () => undefined,
});

function syntaxFault({ lineNumber, columnNumber, message }: z.infer<typeof json5Error>): Flaw {
  const hint = /end of input/.test(message)
    ? "it ends before all its brackets and quotes are closed"
    : /'[“”‘’，：｛｝]'/.test(message)
      ? `column ${columnNumber} has a typographic or full-width sign in place of a plain one`
      : `look for a missing comma, quote or bracket at or before column ${columnNumber}`;
  return fault("syntax", `The file is not valid JSON: ${hint}.`, lineNumber);
}

/** Reads past comments, trailing commas and a few missing ones, so that the file's hooks can still be shown. */
function parseLeniently(
  text: string,
  faults: Flaw[] = [],
): { text: string; value?: unknown; faults: Flaw[] } {
  try {
    return { text, value: JSON5.parse(text), faults };
  } catch (thrown) {
    const error = json5Error.parse(thrown);
    const lines = text.split("\n");
    const at = lines
      .slice(0, error.lineNumber - 1)
      .reduce((sum, line) => sum + line.length + 1, error.columnNumber - 1);
    const lacksComma =
      /["{]/.test(text.charAt(at)) && /["\]}\del]/.test(text.slice(0, at).trimEnd().slice(-1));
    if (!lacksComma || faults.length >= MAX_MISSING_COMMAS)
      return { text, faults: [...faults, syntaxFault(error)] };
    const missing = fault(
      "syntax",
      `The file is not valid JSON: a comma is missing before column ${error.columnNumber}.`,
      error.lineNumber,
    );
    return parseLeniently(`${text.slice(0, at)},${text.slice(at)}`, [...faults, missing]);
  }
}

/** What JSON5 allows in this text and JSON does not. */
function liberties({ text, tokens }: Tree): Flaw[] {
  const signs = tokens.filter(({ type }) => !type.endsWith("Comment"));
  const comment = tokens.find(({ type }) => type.endsWith("Comment"));
  const comma = signs.find(
    ({ type }, index) => type === "Comma" && /^R(Brace|Bracket)$/.test(signs[index + 1]?.type ?? ""),
  );
  const found = [
    comment && fault("comment", "JSON allows no comments.", comment.loc.start.line),
    comma && fault("trailing-comma", "JSON allows no comma before a closing bracket.", comma.loc.start.line),
  ].filter((flaw) => flaw !== undefined);
  try {
    parse(text, { mode: "jsonc", allowTrailingCommas: true });
  } catch (error) {
    const { line, column } = z.object({ line: z.number(), column: z.number() }).parse(error);
    const rules = "Keys and text take plain double quotes, and a backslash is written twice";
    found.push(fault("syntax", `The file is not valid JSON at column ${column}. ${rules}.`, line));
  }
  return found;
}

/** Of two equal keys the last one counts, as it does for Claude Code. */
function survey(tree: Tree): Pick<Document, "duplicates" | "lineOf"> {
  const lines = new Map<string, number>();
  const duplicates: Flaw[] = [];
  const walk = (node: ValueNode, path: JsonPath) => {
    const children =
      node.type === "Object"
        ? node.members.map((member) => [keyOf(tree, member), member] as const)
        : node.type === "Array"
          ? [...node.elements.entries()]
          : [];
    const last = new Map<string | number, unknown>(children);
    for (const [step, child] of children) {
      const jsonPath = [...path, step];
      const line = child.loc.start.line;
      if (last.get(step) === child) {
        lines.set(jsonPath.join("\0"), line);
        walk(child.value, jsonPath);
      } else if (jsonPath[0] === "hooks") {
        const message = `${code(String(step))} is written again further down, and only the last one counts.`;
        duplicates.push({ cause: "duplicate-key", message, line, jsonPath });
      }
    }
  };
  walk(tree.root, []);
  const lineOf = (path: JsonPath): number | undefined =>
    path.length === 0 ? undefined : (lines.get(path.join("\0")) ?? lineOf(path.slice(0, -1)));
  return { duplicates, lineOf };
}

function parseStrictly(text: string) {
  try {
    return { text, value: JSON.parse(text) as unknown, faults: [] };
  } catch {
    return undefined;
  }
}

export function readJsonDocument(source: string): Document {
  if (source.trim() === "") return blankDocument();
  if (source.includes("\0"))
    return blankDocument(fault("encoding", "The file is not UTF-8 text. Save it as UTF-8.", 1));

  const unmarked = source.replace(/^\uFEFF/, "");
  const strict = parseStrictly(unmarked);
  const { text, value, faults } = strict ?? parseLeniently(unmarked);
  if (value === undefined) return blankDocument(...faults);
  if (!isFields(value)) {
    return blankDocument(
      fault("not-an-object", `The file must hold one object, and it holds ${KINDS[kindOf(value)]}.`, 1),
    );
  }
  const excess = excessFlaw(value);
  if (excess) return blankDocument(excess);

  const tree = parseTree(text);
  const found = strict ? [] : [...faults, ...liberties(tree)].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  if (!strict && found.length === 0)
    found.push(
      fault("syntax", "The file is not valid JSON: text in it holds a raw tab or another control character."),
    );
  return { value, faults: found, ...survey(tree) };
}
