import { diffArrays } from "diff";
import type { DiffLine, FileDiff } from "@/lib/change";
import type { FileEdit } from "./write";

/** Masks the secrets in a file's text, and keeps its number of lines. Only the `wanted` lines are looked at. */
export type Redact = (file: string, text: string, wanted: ReadonlySet<number>) => string;

const CONTEXT_LINES = 2;
const LONG_LINE = 400;
const CONTEXT_CHARACTERS = 80;
/** Past this many changed lines, finding the shortest diff is slow, and the file is shown as replaced. */
const MAX_EDIT_LENGTH = 3000;

const linesOf = (text: string | null) =>
  text ? text.replace(/^\uFEFF|(\r\n?|\n)$/g, "").split(/\r\n?|\n/) : [];

function sharedLength(
  a: string,
  b: string,
  charAt: (text: string, index: number) => string | undefined,
): number {
  let length = 0;
  while (length < Math.min(a.length, b.length) && charAt(a, length) === charAt(b, length)) length++;
  return length;
}

/** A very long line, as in a minified file, is cut down to where it differs from the line that it replaces. */
function shortened({ kind, text }: DiffLine, hunk: DiffLine[]): string {
  if (text.length <= LONG_LINE) return text;
  const twin =
    kind !== "context" &&
    hunk.find((line) => line.kind !== "context" && line.kind !== kind && line.text.length > LONG_LINE / 2);
  if (!twin) return `${text.slice(0, LONG_LINE)}…`;
  const start = Math.max(0, sharedLength(text, twin.text, (it, index) => it[index]) - CONTEXT_CHARACTERS);
  const end =
    text.length - sharedLength(text, twin.text, (it, index) => it.at(-1 - index)) + CONTEXT_CHARACTERS;
  const part = text.slice(start, Math.max(end, start + 2 * CONTEXT_CHARACTERS));
  return `${start > 0 ? "…" : ""}${part}${start + part.length < text.length ? "…" : ""}`;
}

type Row = Omit<DiffLine, "text">;

/** The changed lines, each run of them with its context. */
function hunksOf(rows: Row[]): Row[][] {
  const hunks: Row[][] = [];
  let lastKept = -2;
  rows.forEach((row, index) => {
    const nearby = rows.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1);
    if (nearby.every(({ kind }) => kind === "context")) return;
    if (lastKept < index - 1) hunks.push([]);
    hunks.at(-1)?.push(row);
    lastKept = index;
  });
  return hunks;
}

/** Real lines are compared and masked ones shown, so a secret that changes still shows as a changed line. */
export function diffOf(
  { path: file, before, after, generated }: FileEdit,
  redact: Redact,
): { shown: FileDiff; changedLines: unknown[] } {
  const [old, next] = [linesOf(before), linesOf(after)];
  const parts = diffArrays(old, next, { maxEditLength: MAX_EDIT_LENGTH }) ?? [
    { removed: true, added: false, value: old },
    { removed: false, added: true, value: next },
  ];

  const at = { old: 0, next: 0 };
  const hunks = hunksOf(
    parts.flatMap(({ added, removed, value }) =>
      value.map((): Row => {
        if (!added) at.old++;
        if (!removed) at.next++;
        return {
          kind: added ? "added" : removed ? "removed" : "context",
          number: removed ? at.old : at.next,
        };
      }),
    ),
  );

  function maskedLines(text: string | null, isShown: (row: Row) => boolean): string[] {
    const wanted = hunks
      .flat()
      .filter(isShown)
      .map(({ number }) => number);
    if (!text || wanted.length === 0) return [];
    return linesOf(redact(file, text, new Set(wanted)));
  }
  const maskedOld = maskedLines(before, ({ kind }) => kind === "removed");
  const maskedNext = maskedLines(after, ({ kind }) => kind !== "removed");
  const withText = (row: Row) => ({
    ...row,
    text: (row.kind === "removed" ? maskedOld : maskedNext)[row.number - 1] ?? "",
  });
  return {
    shown: {
      file,
      action: before === null ? "created" : after === null ? "deleted" : "edited",
      hunks: hunks.map((rows) =>
        rows.map(withText).map((line, _, hunk) => ({ ...line, text: shortened(line, hunk) })),
      ),
      ...(generated && { folded: { bytes: Buffer.byteLength(after ?? before ?? "") } }),
    },
    changedLines: parts.filter(({ added, removed }) => added || removed),
  };
}
