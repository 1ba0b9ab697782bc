import { basename } from "node:path";
import type { Place, Problem } from "@/lib/problem";

type ErrorCode =
  | "handler-syntax"
  | "handler-typescript"
  | "handler-module-type"
  | "handler-package-json"
  | "handler-import-unresolved"
  | "handler-import-missing-name"
  | "handler-throws"
  | "handler-export-missing"
  | "handler-export-not-function";

/** What is wrong, before it is known where. */
export interface Fault {
  code: ErrorCode | "handler-export-class" | "handler-throws-when-run" | "handler-unverified";
  /** A few words. */
  cause: string;
  message: string;
}

/** Something that files alone cannot settle. */
export function doubt(cause: string, message: string): Fault {
  return { code: "handler-unverified", cause, message };
}

export function isDoubt({ code }: Problem): boolean {
  return code === "handler-unverified";
}

export function problemAt(place: Place, { code, cause, message }: Fault): Problem {
  const isWarning = code === "handler-export-class" || code === "handler-throws-when-run";
  const severity = code === "handler-unverified" ? "info" : isWarning ? "warning" : "error";
  return { code, severity, summary: `${basename(place.file)}:${place.line ?? 1} ${cause}`, message, place };
}

/** The same problem, in code that may or may not run while the handler loads. */
export function conditional(problem: Problem): Problem {
  if (problem.severity !== "error") return problem;
  return {
    ...problem,
    code: "handler-unverified",
    severity: "info",
    summary: `${problem.summary}, if reached`,
    message: `${problem.message} This code runs only under a condition, so the handler may load as it is.`,
  };
}

export function listOf(names: string[]): string {
  const shown = names.slice(0, 6).map((name) => `\`${name}\``);
  return shown.join(", ") + (names.length > shown.length ? ` and ${names.length - shown.length} more` : "");
}
