import { paint, plain, print } from "./terminal";

export const linesOf = (text: string) => text.replace(/\n$/, "").split(/\r?\n/);

/** Prints nothing without lines. */
export function printSection(title: string, lines: string[], remark?: string | false): void {
  if (lines.length === 0) return;
  print(`\n${paint("strong", title)}${remark ? ` ${paint("off", plain(remark))}` : ""}`);
  for (const line of lines) print(`  ${plain(line)}`);
}
