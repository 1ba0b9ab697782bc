import { isDeepStrictEqual } from "node:util";
import type { ValueNode } from "@humanwhocodes/momoa";
import JSON5 from "json5";
import { lineEndOf } from "../lines";
import { refusal } from "./edit";
import { listOf, printList, withoutItem } from "./items";
import type { JsonValue } from "./print";
import { indentOf } from "./style";
import { keyOf, parseTree, sourceOf, startOf, withSource, type Tree } from "./tree";
import { isObject, valueAt, type Step } from "./values";

/** Removes a key, its duplicates and the comment on its own line. Every other comment stays. */
export function removeKey(text: string, path: Step[]): string {
  if (text.trim() === "") return text;
  try {
    const intended = JSON5.parse<JsonValue>(text);
    const key = path.at(-1);
    const parent = valueAt(intended, path.slice(0, -1));
    if (key === undefined || !isObject(parent) || !Object.hasOwn(parent, key)) return text;
    Reflect.deleteProperty(parent, key);

    const edited = removeAll(text, [path]);
    if (isDeepStrictEqual(JSON5.parse(edited), intended)) return edited;
    throw new Error("the edited text would not read back as intended");
  } catch (cause) {
    throw refusal("remove", path, cause);
  }
}

/** Removes many keys and items in one pass. Each path is that of the text as it is given. */
export function removeAll(text: string, paths: Step[][]): string {
  if (paths.length === 0) return text;
  const tree = parseTree(text);
  return withSource(tree, tree.root, sourceWithout(tree, tree.root, paths));
}

function sourceWithout(tree: Tree, node: ValueNode, paths: Step[][]): string {
  if (paths.length === 0 || (node.type !== "Object" && node.type !== "Array")) return sourceOf(tree, node);
  const children =
    node.type === "Object"
      ? node.members.map((member) => ({
          step: keyOf(tree, member),
          start: startOf(member),
          value: member.value,
        }))
      : node.elements.map(({ value }, step) => ({ step, start: startOf(value), value }));

  let list = listOf(tree, node);
  for (const [index, { step, start, value }] of [...children.entries()].reverse()) {
    const below = paths.filter(([first]) => first === step).map((path) => path.slice(1));
    const item = list.items[index];
    if (below.some((path) => path.length === 0)) list = withoutItem(list, index);
    // Of duplicate keys, a path leads through the last.
    else if (item && below.length > 0 && children.findLastIndex((it) => it.step === step) === index)
      item.source = tree.text.slice(start, startOf(value)) + sourceWithout(tree, value, below);
  }
  return printList(list, lineEndOf(tree.text) + indentOf(tree, node));
}
