import type { Place } from "@/lib/problem";
import type { Subject } from "./check";

/** A line of the command or of its script. Scripts come in any language, so they are searched and not parsed. */
export interface Line {
  text: string;
  /** Undefined in the command. */
  place?: Place;
}

/** Minified code tells nothing by its lines. */
const MAX_LINE_LENGTH = 5000;
const COMMENT = /^\s*(#|\/\/|\/?\*\s|--\s)/;
const READS_INPUT = [
  /\bstdin\b|\/dev\/fd\/0|readFileSync\(0|\bARGF\b/i,
  /\bcat *($|[)|;>`-])|(^|[;&]|while|IFS=\S*) *read /m,
  // Unless something else is fed to it.
  /(?<!\| ?)\bjq (?!.*<<<)/,
];

export function linesOf({ entry, code: { script } }: Subject): Line[] {
  if (entry.type !== "command") return [];
  const inScript = script?.text
    .split("\n")
    .map((text, index) => ({ text, place: { file: script.path, line: index + 1 } }));
  const args = Array.isArray(entry.handler.args)
    ? entry.handler.args.filter((arg) => typeof arg === "string")
    : [];
  return [{ text: [entry.command, ...args].join(" ") }, ...(inScript ?? [])].filter(
    ({ text }: Line, index) =>
      text.trim() && text.length <= MAX_LINE_LENGTH && (index === 0 || !COMMENT.test(text)),
  );
}

export const mentions = (lines: Line[], pattern: RegExp) => lines.some(({ text }) => pattern.test(text));

export const readsInput = (lines: Line[]) => READS_INPUT.some((pattern) => mentions(lines, pattern));
