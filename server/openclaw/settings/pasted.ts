import { parse } from "dotenv";

/** The variables in pasted `.env` text, and the lines that its parser would pass over without a word. */
export function parsePasted(text: string) {
  const variables = Object.entries(parse(text)).map(([name, value]) => ({ name, value }));
  const continuations = new Set(variables.flatMap(({ value }) => value.split("\n").slice(1)));
  const isStray = (line: string) =>
    !/^\s*(#|$)/.test(line) &&
    Object.keys(parse(line)).length === 0 &&
    !continuations.has(line) &&
    !continuations.has(line.replace(/["'`][^"'`]*$/, ""));
  const strayLines = text.split(/\r?\n/).flatMap((line, index) => (isStray(line) ? [index + 1] : []));
  return { variables, strayLines };
}
