import { isDeepStrictEqual as isSame } from "node:util";
import JSON5 from "json5";
import { Failure } from "@/server/errors";
import { setValue, type JsonValue } from "../json5/edit";
import { gapAt, listOf, printList, separatorOf, withGapAt, withItem, withoutItem } from "../json5/items";
import { removeKey } from "../json5/remove";
import { indentOf, styleOf } from "../json5/style";
import { keyOf, nodeAt, parseTree, sourceOf, withSource, type Tree } from "../json5/tree";
import { isObject, keysOf, memberOf } from "../json5/values";
import { LINE_END, lineEndOf } from "../lines";
import type { Reversal } from "./reversal";
import { mergeBack } from "./text";
import { revertValue } from "./values";

type Value = JsonValue | undefined;

/** The texts from which the author's own spelling and comments are copied back. */
interface Past {
  before: Tree;
  after: Tree;
}

const orEmpty = (text: string) => (text.trim() ? text : "{}\n");

function read(text: string, parse: (text: string) => JsonValue = JSON5.parse): Value {
  try {
    return parse(orEmpty(text));
  } catch {
    return undefined;
  }
}

export function revertJson5(reversal: Reversal): string {
  const [before, after, current] = [reversal.before, reversal.after, reversal.current].map((text) =>
    read(text),
  );
  const isUntouched = reversal.current === reversal.after;
  if (before === undefined || after === undefined || current === undefined) {
    if (isUntouched) return reversal.before;
    throw new Failure(
      "conflict",
      current === undefined
        ? `${reversal.file} is not valid JSON5 now, so nothing was undone. Correct it and try again.`
        : `${reversal.file} was not valid JSON5 at the time of this change and has been edited since, so nothing was undone. Edit the file by hand.`,
    );
  }

  const intended = revertValue({ before, after, current }, reversal);
  if (isUntouched && isSame(intended, before)) return reversal.before;

  // Merging the text also brings back comments and layout, but only the values can vouch for it.
  const merged = mergeBack(reversal);
  const isReformatted =
    read(reversal.current, JSON.parse) !== undefined && read(reversal.after, JSON.parse) === undefined;
  if (!isReformatted && typeof merged === "string" && isSame(read(merged), intended)) return merged;

  const alike = (text: string) => parseTree(orEmpty(text).replace(LINE_END, lineEndOf(reversal.current)));
  const past = isReformatted ? null : { before: alike(reversal.before), after: alike(reversal.after) };
  const rewritten = rewrite(orEmpty(reversal.current), [], current, intended, past);
  if (isSame(read(rewritten), intended)) return rewritten;
  throw new Failure(
    "refused",
    `${reversal.file} would not read back as intended, so nothing was undone. Edit it by hand.`,
  );
}

function rewrite(text: string, path: string[], current: Value, intended: Value, past: Past | null): string {
  if (isSame(current, intended)) return text;
  if (intended === undefined) return removeKey(text, path);

  const old = past && nodeAt(past.before, path);
  if (old && isSame(read(sourceOf(past.before, old)), intended)) {
    const restored = (current === undefined ? withOldMember : withOldSource)(parseTree(text), path, past);
    if (restored !== undefined) return restored;
  }
  if (!isObject(current) || !isObject(intended)) return setValue(text, path, intended);
  return keysOf(intended, current).reduce(
    (edited, key) => rewrite(edited, [...path, key], memberOf(current, key), memberOf(intended, key), past),
    text,
  );
}

/** Only if not a byte of the value has been touched since, for a comment added inside it must stay. */
function withOldSource(tree: Tree, path: string[], { before, after }: Past): string | undefined {
  const [old, written, node] = [before, after, tree].map((version) => nodeAt(version, path));
  if (!old || !written || !node || sourceOf(after, written) !== sourceOf(tree, node)) return undefined;
  return withSource(tree, node, sourceOf(before, old));
}

/** Puts a removed member back behind the neighbour that it had. */
function withOldMember(tree: Tree, path: string[], { before }: Past): string | undefined {
  const [oldParent, parent] = [before, tree].map((version) => nodeAt(version, path.slice(0, -1)));
  if (oldParent?.type !== "Object" || parent?.type !== "Object" || parent.members.length === 0)
    return undefined;
  const oldKeys = oldParent.members.map((member) => keyOf(before, member));
  const keys = parent.members.map((member) => keyOf(tree, member));
  const oldIndex = oldKeys.findLastIndex((key) => key === path.at(-1));
  const neighbour = oldKeys.slice(0, oldIndex).findLast((key) => keys.includes(key));
  const index = keys.findLastIndex((key) => key === neighbour) + 1;

  const [oldList, list] = [listOf(before, oldParent), listOf(tree, parent)];
  const item = oldList.items[oldIndex];
  if (!item) return undefined;
  const style = styleOf(tree, [parent]);
  const isGapUntouched =
    gapAt(withoutItem(oldList, oldIndex), oldIndex) === gapAt(list, index) &&
    (oldIndex === oldKeys.length - 1) === (index === keys.length);
  const restored = isGapUntouched
    ? withGapAt(
        { ...list, items: list.items.toSpliced(index, 0, item) },
        index + 1,
        gapAt(oldList, oldIndex + 1),
      )
    : withItem(list, index, item, separatorOf(list) ?? style.afterComma);
  return withSource(tree, parent, printList(restored, style.lineEnd + indentOf(tree, parent)));
}
