import JSON5 from "json5";
import { MAX_INPUT_LENGTH, testInput, type TestInput } from "./test-run";

export type ParsedInput =
  | { input: TestInput; problem?: undefined }
  | { input?: undefined; problem: { line: number; message: string } };

export const formatInput = (input: TestInput) => JSON.stringify(input, null, 2);

/** Takes comments and trailing commas, as OpenClaw's config does. */
export function parseInput(text: string): ParsedInput {
  // Indentation does not count towards the limit, so this only spares the parser a hopeless text.
  if (text.length > 4 * MAX_INPUT_LENGTH)
    return { problem: { line: 1, message: `An input may be up to ${MAX_INPUT_LENGTH / 1024} KiB.` } };
  try {
    const { data, error } = testInput.safeParse(JSON5.parse(text));
    if (data) return { input: data };
    const [issue] = error.issues;
    if (issue?.code === "custom") return { problem: { line: 1, message: issue.message } };
    const message = "An input has a `sessionKey` in quotes, a `context` of JSON values, and nothing else.";
    return { problem: { line: 1, message } };
  } catch (error) {
    const [, cause = "it is nested too deeply", line = 1] =
      /JSON5: (.+) at (\d+):\d+$/.exec(String(error)) ?? [];
    return { problem: { line: Number(line), message: `This is not JSON: ${cause}, on line ${line}.` } };
  }
}

/** The line of a dotted path in the context, or null. It reads the layout that `formatInput` writes. */
export function lineOfField(text: string, path: string): number | null {
  const lines = text.split("\n");
  let at = lines.findIndex((line) => line.startsWith('  "context":'));
  for (const [depth, name] of path.split(".").entries()) {
    const indent = "  ".repeat(depth + 2);
    const parent = at;
    at = lines.findIndex(
      (line, index) => index > parent && (!line.startsWith(indent) || line.startsWith(`${indent}"${name}":`)),
    );
    if (parent < 0 || !lines[at]?.startsWith(indent)) return null;
  }
  return at + 1;
}
