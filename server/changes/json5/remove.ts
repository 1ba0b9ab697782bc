import { isDeepStrictEqual } from "node:util";
import JSON5 from "json5";
import { refusal } from "./edit";
import { listOf, printList, withoutItem } from "./items";
import type { JsonValue } from "./print";
import { indentOf, styleOf } from "./style";
import { keyOf, nodeAt, parseTree, withSource } from "./tree";
import { isObject, memberOf } from "./values";

/** Removes a key, its duplicates and the comment on its own line. Every other comment stays. */
export function removeKey(text: string, path: string[]): string {
  if (text.trim() === "") return text;
  try {
    const intended = JSON5.parse<JsonValue>(text);
    const key = path.at(-1);
    const parent = path.slice(0, -1).reduce<JsonValue | undefined>(memberOf, intended);
    if (key === undefined || !isObject(parent) || !Object.hasOwn(parent, key)) return text;
    Reflect.deleteProperty(parent, key);

    const edited = withoutMembers(text, path.slice(0, -1), key);
    if (isDeepStrictEqual(JSON5.parse(edited), intended)) return edited;
    throw new Error("the edited text would not read back as intended");
  } catch (cause) {
    throw refusal("remove", path, cause);
  }
}

function withoutMembers(text: string, parent: string[], key: string): string {
  const tree = parseTree(text);
  const object = nodeAt(tree, parent);
  if (object?.type !== "Object") return text;
  const list = object.members.reduceRight(
    (rest, member, index) => (keyOf(tree, member) === key ? withoutItem(rest, index) : rest),
    listOf(tree, object),
  );
  return withSource(tree, object, printList(list, styleOf(tree, [object]).lineEnd + indentOf(tree, object)));
}
