import { canBeBare } from "./style";
import { endOf, findMember, parseTree, sourceOf, startOf } from "./tree";

/** Gives the key at a path another name, and leaves its value and comments as they are written. */
export function renameKey(text: string, path: string[], name: string): string {
  const tree = parseTree(text);
  let [node, member] = [tree.root, undefined as ReturnType<typeof findMember>];
  for (const key of path) {
    member = node.type === "Object" ? findMember(tree, node, key) : undefined;
    if (!member) return text;
    node = member.value;
  }
  if (!member) return text;

  const quote = sourceOf(tree, member.name).charAt(0);
  const isSimple = !/['\\\n\r]/.test(name);
  const written =
    member.name.type === "Identifier" && canBeBare(name)
      ? name
      : quote === "'" && isSimple
        ? `'${name}'`
        : JSON.stringify(name);
  return text.slice(0, startOf(member.name)) + written + text.slice(endOf(member.name));
}
