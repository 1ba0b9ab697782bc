import { diffArrays } from "diff";
import type { DiffLine, FileDiff } from "@/lib/change";
import type { FileEdit } from "./write";

/** Masks the secrets in a file's text, and keeps its number of lines. */
export type Redact = (file: string, text: string) => string;

const CONTEXT_LINES = 2;
const MAX_LINE_LENGTH = 2000;
/** Past this many changed lines, finding the shortest diff is slow, and the file is shown as replaced. */
const MAX_EDIT_LENGTH = 3000;

const linesOf = (text: string | null) =>
  text ? text.replace(/^\uFEFF|(\r\n?|\n)$/g, "").split(/\r\n?|\n/) : [];

/** Real lines are compared and masked ones shown, so a secret that changes still shows as a changed line. */
export function diffOf({ path: file, before, after }: FileEdit, redact: Redact): FileDiff {
  const [old, next] = [linesOf(before), linesOf(after)];
  const shown = { old: linesOf(before && redact(file, before)), next: linesOf(after && redact(file, after)) };
  const parts = diffArrays(old, next, { maxEditLength: MAX_EDIT_LENGTH }) ?? [
    { removed: true, added: false, count: old.length },
    { removed: false, added: true, count: next.length },
  ];

  const at = { old: 0, next: 0 };
  const lines = parts.flatMap(({ added, removed, count }) =>
    Array.from({ length: count }, (): DiffLine => {
      if (!added) at.old++;
      if (!removed) at.next++;
      const side = removed ? "old" : "next";
      const text = shown[side][at[side] - 1] ?? "";
      return {
        kind: added ? "added" : removed ? "removed" : "context",
        number: at[side],
        text: text.slice(0, MAX_LINE_LENGTH),
      };
    }),
  );

  const hunks: DiffLine[][] = [];
  let lastKept = -2;
  lines.forEach((line, index) => {
    const nearby = lines.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1);
    if (nearby.every(({ kind }) => kind === "context")) return;
    if (lastKept < index - 1) hunks.push([]);
    hunks.at(-1)?.push(line);
    lastKept = index;
  });
  return { file, action: before === null ? "created" : after === null ? "deleted" : "edited", hunks };
}
