import type { ElementNode, MemberNode, ValueNode } from "@humanwhocodes/momoa";
import { findMember, parseTree, type Tree } from "./tree";
import type { Step } from "./values";

/**
 * Finds the line of a key or element, or of its nearest ancestor that exists. There is no line when not
 * even the first step exists, or when the text is not JSON5. The text is parsed once, on first use.
 */
export function lineFinder(text: string): (path: Step[]) => number | undefined {
  let tree: Tree | null | undefined;
  return (path) => {
    if (tree === undefined) tree = parseOrNull(text);
    return tree ? lineOf(tree, tree.root, path) : undefined;
  };
}

function parseOrNull(text: string): Tree | null {
  try {
    return parseTree(text);
  } catch {
    return null;
  }
}

function lineOf(tree: Tree, node: ValueNode, [step, ...rest]: Step[]): number | undefined {
  const child = step === undefined ? undefined : childOf(tree, node, step);
  return child && (lineOf(tree, child.value, rest) ?? child.loc.start.line);
}

function childOf(tree: Tree, node: ValueNode, step: Step): MemberNode | ElementNode | undefined {
  if (node.type === "Object") return findMember(tree, node, String(step));
  return node.type === "Array" ? node.elements[Number(step)] : undefined;
}
