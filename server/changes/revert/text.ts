import { diffArrays } from "diff";
import { LINE_END, lineEndOf } from "../lines";
import { conflict, type Reversal } from "./reversal";

type Texts = Pick<Reversal, "before" | "after" | "current">;

/** Puts `insert` in the place of the pieces from `start` up to `end`. */
interface Hunk {
  start: number;
  end: number;
  insert: string[];
}

/** Past this many changed pieces, finding the shortest diff is slow, and the whole text counts as replaced. */
const MAX_EDIT_LENGTH = 2000;

const toLines = (text: string): string[] => text.match(/[^\r\n]*(\r\n?|\n)/gy) ?? [];
const toWords = (text: string): string[] => text.match(/[\p{L}\p{N}_]+[ \t]*|\r\n|[^][ \t]*/gu) ?? [];

function hunksOf(from: string[], to: string[]): Hunk[] {
  // The common end is set aside, or one of its blank lines could be paired with one in the changed part.
  let shared = 0;
  while (shared < Math.min(from.length, to.length) && from.at(-1 - shared) === to.at(-1 - shared)) shared++;
  const [old, next] = [from.slice(0, from.length - shared), to.slice(0, to.length - shared)];
  const parts = diffArrays(old, next, { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return [{ start: 0, end: old.length, insert: next }];
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    const start = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    const joined = hunks.at(-1)?.end === start ? hunks.pop() : undefined;
    hunks.push({
      start: joined?.start ?? start,
      end: at,
      insert: [...(joined?.insert ?? []), ...(added ? value : [])],
    });
  }
  return hunks;
}

const isSame = (a: Hunk, b: Hunk) =>
  a.start === b.start && a.end === b.end && a.insert.join("") === b.insert.join("");
const touches = (a: Hunk, b: Hunk) => a.start <= b.end && b.start <= a.end;

/** Lines that are put back where others were added clash only if they may be the same lines. */
function overlaps(a: Hunk, b: Hunk): boolean {
  const repeats = a.insert.some((line) => line.trim() && b.insert.includes(line));
  return (a.start < b.end && b.start < a.end) || (touches(a, b) && repeats);
}

/** The merged text, or the index in `current` of the first piece that clashes. */
function merge(texts: Texts, split: (text: string) => string[], clashes: typeof touches): string | number {
  const base = split(texts.after);
  const later = hunksOf(base, split(texts.current));
  const back = hunksOf(base, split(texts.before)).filter(
    (hunk) => !later.some((other) => isSame(hunk, other)),
  );

  let growth = 0;
  for (const hunk of later) {
    if (back.some((other) => clashes(hunk, other))) return hunk.start + growth;
    growth += hunk.insert.length - (hunk.end - hunk.start);
  }
  const hunks = [...back, ...later].sort((a, b) => a.start - b.start || a.end - b.end);
  const edited = hunks.map(
    ({ start, insert }, index) => base.slice(hunks[index - 1]?.end ?? 0, start).join("") + insert.join(""),
  );
  return edited.join("") + base.slice(hunks.at(-1)?.end ?? 0).join("");
}

/** Merges by lines and then by words. An editor may have changed the BOM and the line ends of the whole file. */
export function mergeBack({ before, after, current }: Texts): string | { line: number } {
  const lineEnd = lineEndOf(current);
  const bom = current.startsWith("\uFEFF") ? "\uFEFF" : "";
  const closed = (text: string) => text.replace(/^\uFEFF/, "") + lineEnd;
  const alike = (text: string) =>
    closed(lineEndOf(after) === lineEnd ? text : text.replace(LINE_END, lineEnd));
  const texts = { before: alike(before), after: alike(after), current: closed(current) };

  const byLine = merge(texts, toLines, overlaps);
  const merged = typeof byLine === "string" ? byLine : merge(texts, toWords, touches);
  return typeof merged === "string" ? bom + merged.replace(/(\r\n?|\n)$/, "") : { line: Number(byLine) + 1 };
}

export function revertText(reversal: Reversal): string {
  const merged = mergeBack(reversal);
  if (typeof merged !== "string") throw conflict(`Line ${merged.line} of ${reversal.file} has been edited`);
  return merged;
}
