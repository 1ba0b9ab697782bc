import { styleText } from "node:util";
import type { Tone } from "@/lib/hook";

const STYLES = {
  good: "green",
  expected: "cyan",
  warning: "yellow",
  bad: "red",
  off: "dim",
  strong: "bold",
} as const satisfies Record<Tone | "strong", Parameters<typeof styleText>[0]>;

/** Users' text on one line, with nothing in it that a terminal would obey. */
export function plain(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]+/gu, " ");
}

export function paint(tone: keyof typeof STYLES, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(STYLES[tone], text) : text;
}

export function print(line = ""): void {
  process.stdout.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}
