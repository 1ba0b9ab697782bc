import JSON5 from "json5";
import { MAX_INPUT_LENGTH, testInput, type TestInput } from "./test-run";

export type ParsedInput =
  | { input: TestInput; problem?: undefined }
  | { input?: undefined; problem: { line: number; message: string } };

export const formatInput = (input: TestInput) => JSON.stringify(input, null, 2);

/** How an input reads in the editor. */
export interface InputFormat {
  format: (input: TestInput) => string;
  parse: (text: string) => ParsedInput;
  lineOf: (text: string, path: string) => number | null;
}

/** Takes comments and trailing commas. `shape` says what is wanted, where the text is JSON of another. */
function parseAs(text: string, toInput: (value: unknown) => unknown, shape: string): ParsedInput {
  // Indentation does not count towards the limit, so this only spares the parser a hopeless text.
  if (text.length > 4 * MAX_INPUT_LENGTH)
    return { problem: { line: 1, message: `An input may be up to ${MAX_INPUT_LENGTH / 1024} KiB.` } };
  try {
    const { data, error } = testInput.safeParse(toInput(JSON5.parse(text)));
    if (data) return { input: data };
    const [issue] = error.issues;
    if (issue?.code === "custom") return { problem: { line: 1, message: issue.message } };
    return { problem: { line: 1, message: shape } };
  } catch (error) {
    const [, cause = "it is nested too deeply", line = 1] =
      /JSON5: (.+) at (\d+):\d+$/.exec(String(error)) ?? [];
    return { problem: { line: Number(line), message: `This is not JSON: ${cause}, on line ${line}.` } };
  }
}

export const parseInput = (text: string) =>
  parseAs(
    text,
    (value) => value,
    "An input has a `sessionKey` in quotes, a `context` of JSON values, and nothing else.",
  );

/** Looks below the line that starts with `opening`, `level` deep, in the layout that `JSON.stringify` writes. */
function lineBelow(text: string, path: string, opening: string, level: number): number | null {
  const lines = text.split("\n");
  let at = lines.findIndex((line) => line.startsWith(opening));
  for (const [depth, name] of path.split(".").entries()) {
    const indent = "  ".repeat(depth + level);
    const parent = at;
    at = lines.findIndex(
      (line, index) => index > parent && (!line.startsWith(indent) || line.startsWith(`${indent}"${name}":`)),
    );
    if (parent < 0 || !lines[at]?.startsWith(indent)) return null;
  }
  return at + 1;
}

/** The line of a dotted path in the context, or null. */
export const lineOfField = (text: string, path: string) => lineBelow(text, path, '  "context":', 2);

/** The session key and the context, as two fields. */
export const WHOLE_INPUT: InputFormat = { format: formatInput, parse: parseInput, lineOf: lineOfField };

/** The context alone, for a hook that reads nothing else. */
export const CONTEXT_ONLY: InputFormat = {
  format: ({ context }) => JSON.stringify(context, null, 2),
  parse: (text) => parseAs(text, (context) => ({ sessionKey: "", context }), "An input is one JSON object."),
  lineOf: (text, path) => lineBelow(text, path, "{", 1),
};
