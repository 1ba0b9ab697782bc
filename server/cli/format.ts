import { VERDICTS, type Tone, type Verdict } from "@/lib/hook";
import type { Place, Problem, Severity } from "@/lib/problem";
import { showPath, type Host } from "@/server/host";
import { paint, plain, print } from "./terminal";

export const MARKS: Record<Tone, string> = { good: "●", expected: "◌", warning: "▲", bad: "✕", off: "○" };
const SEVERITY_TONES: Record<Severity, Tone> = { error: "bad", warning: "warning", info: "off" };

export function verdictText(verdict: Verdict, width = 0): string {
  const { label, tone } = VERDICTS[verdict];
  return paint(tone, `${MARKS[tone]} ${label.padEnd(width)}`);
}

export function placeText(host: Host, { file, line }: Place): string {
  return plain(`${showPath(host, file).slice(1, -1)}${line ? `:${line}` : ""}`);
}

export function printProblems(host: Host, problems: Problem[], indent = "") {
  for (const { severity, code, message, place } of problems) {
    print(`${indent}${paint(SEVERITY_TONES[severity], severity)} ${plain(message)}`);
    print(`${indent}  ${paint("off", [place && placeText(host, place), code].filter(Boolean).join(" · "))}`);
  }
}
