import { isDeepStrictEqual } from "node:util";
import type { ArrayNode } from "@humanwhocodes/momoa";
import JSON5 from "json5";
import { leadingSpace, listOf, printList, separatorOf, withItem, withoutItem, type Item } from "./items";
import { printValue, type JsonValue } from "./print";
import { indentOf, isBlock, type Style } from "./style";
import type { Tree } from "./tree";

/** For each new value, the index of the old one that it is or that it replaces in place. */
export function originsOf<Value>(old: Value[], values: Value[]): (number | undefined)[] {
  const unused = new Set(old.keys());
  const origins = values.map((value) => {
    const origin = [...unused].find((index) => isDeepStrictEqual(old[index], value));
    if (origin !== undefined) unused.delete(origin);
    return origin;
  });
  origins.forEach((origin, index) => {
    const previous = index === 0 ? -1 : origins[index - 1];
    if (origin === undefined && previous !== undefined && unused.delete(previous + 1))
      origins[index] = previous + 1;
  });
  return origins;
}

/** The new source of an array. Items that stay keep their bytes and their comments, wherever they move. */
export function editArray(tree: Tree, node: ArrayNode, values: JsonValue[], style: Style): string {
  let list = listOf(tree, node);
  const old = list.items.map(({ source }) => JSON5.parse<JsonValue>(source));
  const origins = originsOf(old, values);
  const newLine = style.lineEnd + indentOf(tree, node) + style.indent;
  const separator =
    separatorOf(list) ?? (old.length === 0 && isBlock(tree, node) ? newLine : style.afterComma);
  const isSpread = node.elements.some(({ value: { loc } }) => loc.start.line !== loc.end.line);
  const print = (value: JsonValue) =>
    printValue(value, style, isSpread ? { indent: indentOf(tree, node.elements.at(-1) ?? node) } : "inline");

  // New items go in first, so that a list which loses all its old ones still has its layout.
  const order = [...old.keys()];
  const wanted = values.map((value, index) => {
    const origin = origins[index];
    if (origin !== undefined) return origin;
    list = withItem(list, order.length, { source: print(value), beforeComma: "", after: "" }, separator);
    return order.push(order.length) - 1;
  });
  for (const index of [...old.keys()].reverse().filter((index) => !wanted.includes(index))) {
    list = withoutItem(list, index);
    order.splice(index, 1);
  }

  // Spaces belong to a place in the list, and comments to an item.
  const items = values.flatMap((value, index): Item[] => {
    const origin = origins[index];
    const item = list.items[order.indexOf(wanted[index] ?? -1)];
    if (!item) return [];
    const before = leadingSpace(list.items[index]?.before ?? "") + item.before.trimStart();
    const isEdited = origin !== undefined && !isDeepStrictEqual(old[origin], value);
    return [{ ...item, before, source: isEdited ? print(value) : item.source }];
  });
  return printList({ ...list, items }, style.lineEnd + indentOf(tree, node));
}
