import type { ArrayNode, ObjectNode } from "@humanwhocodes/momoa";
import { endOf, sourceOf, startOf, type Tree } from "./tree";

/** A member or an element, with the spaces and comments that go with it. */
export interface Item {
  before: string;
  source: string;
  beforeComma: string;
  /** The rest of its line, if it is the last item there. */
  after: string;
}

/** An object or an array taken apart. Printing it gives back every byte. */
export interface ItemList {
  /** The bracket, and the rest of its line if no item stands there. */
  open: string;
  items: Item[];
  trailingComma: boolean;
  tail: string;
  close: string;
}

const GAP_PIECE = /\/\*[^]*?\*\/|\/\/.*|[^]/g;
const LAST_INDENT = /(\r\n?|\n|(?<![ \t]))[ \t]*$/;

const piecesOf = (gap: string): string[] => gap.match(GAP_PIECE) ?? [];
const isLineEnd = (piece: string) => /^[\r\n\u2028\u2029]/.test(piece);
const endsInLineComment = (gap: string) => piecesOf(gap).at(-1)?.startsWith("//") ?? false;

export const leadingSpace = (gap: string) => gap.slice(0, gap.length - gap.trimStart().length);

/** Splits a gap ahead of the first piece that matches. */
function splitAt(gap: string, matches: (piece: string) => boolean): [string, string] | undefined {
  const pieces = piecesOf(gap);
  const at = pieces.findIndex(matches);
  return at < 0 ? undefined : [pieces.slice(0, at).join(""), pieces.slice(at).join("")];
}

export function listOf(tree: Tree, node: ObjectNode | ArrayNode): ItemList {
  const nodes = node.type === "Object" ? node.members : node.elements.map(({ value }) => value);
  const gapUpTo = (index: number, from: number) => {
    const next = nodes[index];
    return tree.text.slice(from, next ? startOf(next) : endOf(node) - 1);
  };
  const first = gapUpTo(0, startOf(node) + 1);
  const [head, rest] = splitAt(first, isLineEnd) ?? ["", first];

  let [pending, trailingComma] = [rest, false];
  const items = nodes.map((item, index): Item => {
    const gap = gapUpTo(index + 1, endOf(item));
    const comma = splitAt(gap, (piece) => piece === ",");
    const beforeComma = comma?.[0] ?? (splitAt(gap, isLineEnd) ? "" : gap.trimEnd());
    const beyond = gap.slice(beforeComma.length + (comma ? 1 : 0));
    const [after, next] = splitAt(beyond, isLineEnd) ?? ["", beyond];
    const before = pending;
    [pending, trailingComma] = [next, comma !== undefined];
    return { before, source: sourceOf(tree, item), beforeComma, after };
  });
  const [open, close] = node.type === "Object" ? ["{", "}"] : ["[", "]"];
  return { open: open + head, items, trailingComma, tail: pending, close };
}

/** `newLine` is used where what has moved would otherwise end up inside a `//` comment. */
export function printList({ open, items, trailingComma, tail, close }: ItemList, newLine: string): string {
  const gapAfter = (previous: string, gap: string) =>
    endsInLineComment(previous) && !isLineEnd(gap) ? newLine + gap.trimStart() : gap;
  const printed = items.map(({ before, source, beforeComma, after }, index) => {
    const comma = trailingComma || index < items.length - 1 ? "," : "";
    return gapAfter(items[index - 1]?.after ?? open, before) + source + beforeComma + comma + after;
  });
  const inside = printed.join("") + gapAfter(items.at(-1)?.after ?? open, tail);
  return (open + inside).trim().length === 1 ? open.trim() + close : open + inside + close;
}

/** The spaces and comments ahead of an item, or ahead of the closing bracket. */
export function gapAt(list: ItemList, index: number): string {
  return list.items[index]?.before ?? list.tail;
}

export function withGapAt(list: ItemList, index: number, gap: string): ItemList {
  const item = list.items[index];
  return item ? { ...list, items: list.items.with(index, { ...item, before: gap }) } : { ...list, tail: gap };
}

/** A comment on the item's own line goes with it. Those ahead of it may be about anything, so they stay. */
export function withoutItem(list: ItemList, index: number): ItemList {
  const item = list.items[index];
  if (!item) return list;
  const rest = { ...list, items: list.items.toSpliced(index, 1) };
  const isLast = index === rest.items.length;
  const sharedComment = splitAt(item.before, isLineEnd) || !item.after.trim() ? "" : item.after;
  const next = sharedComment + gapAt(rest, index);
  const left = item.before.replace(LAST_INDENT, "");

  const takesItsPlace = !isLineEnd(next) && (endsInLineComment(left) || !(isLast || sharedComment));
  if (takesItsPlace) return withGapAt(rest, index, item.before + next.trimStart());
  const isSpareBlankLine = !left.trim() && (isLast || /\n\s*\n/.test(leadingSpace(next)));
  return withGapAt(rest, index, isSpareBlankLine ? next : left + next);
}

/** The space that sets a further item apart, if the list has an example of it. */
export function separatorOf({ items }: ItemList): string | undefined {
  const spaces = items.map(({ before }) => LAST_INDENT.exec(leadingSpace(before))?.[0] ?? "");
  return spaces.findLast(isLineEnd) ?? spaces.slice(1).at(-1);
}

export function withItem(
  list: ItemList,
  index: number,
  item: Omit<Item, "before">,
  separator: string,
): ItemList {
  const [first] = list.items;
  if (index > 0 || !first)
    return { ...list, items: list.items.toSpliced(index, 0, { ...item, before: separator }) };
  const second = { ...first, before: separator + first.before.trimStart() };
  return {
    ...list,
    items: [{ ...item, before: leadingSpace(first.before) }, second, ...list.items.slice(1)],
  };
}
