import type { ArrayNode, MemberNode, Node, ObjectNode, ValueNode } from "@humanwhocodes/momoa";
import { lineEndOf } from "../lines";
import { endOf, keyOf, sourceOf, startOf, type Tree } from "./tree";

/** The habits of a file's author. */
export interface Style {
  lineEnd: string;
  /** One level. */
  indent: string;
  bareKeys: boolean;
  keyQuote: string;
  stringQuote: string;
  /** With the spaces around it. */
  colon: string;
  /** The rest of these are for objects and arrays on one line. */
  afterComma: string;
  insideBraces: string;
  /** For objects and arrays over several lines. */
  trailingComma: boolean;
}

type Container = ObjectNode | ArrayNode;

export function canBeBare(key: string): boolean {
  return /^[\p{L}$_][\p{L}\p{Nd}$_]*$/u.test(key);
}

/**
 * Each habit is taken from the example nearest to `near`, an object and its ancestors from the inside
 * out. Where the file has no example the answer is strict JSON, so a JSON file stays one.
 */
export function styleOf(tree: Tree, near: ObjectNode[]): Style {
  const containers = [...new Set([...near, ...containersIn(tree.root)])].filter(
    (node) => itemsOf(node).length,
  );
  const objects = containers.filter((node) => node.type === "Object");
  const members = objects.flatMap((object) => object.members.toReversed());
  const blocks = containers.filter((node) => isBlock(tree, node));

  const quoteOf = (nodes: Node[]) => {
    const string = nodes.find((node) => node.type === "String");
    return string && tree.text[startOf(string)];
  };
  const keyQuote = quoteOf(members.map((member) => member.name));
  const stringQuote = quoteOf(containers.flatMap((node) => itemsOf(node).map((item) => item.value)));
  // A key such as "boot-md" had to be quoted, so it says nothing about the author.
  const freeChoice = members.find((member) => canBeBare(keyOf(tree, member)));
  const colon = firstOf(members, (member) => colonOf(tree, member)) ?? ": ";
  const space = colon.endsWith(" ") ? " " : "";

  return {
    lineEnd: lineEndOf(tree.text),
    indent: firstOf(blocks, (block) => indentStepOf(tree, block)) ?? "  ",
    bareKeys: freeChoice?.name.type === "Identifier",
    keyQuote: keyQuote ?? stringQuote ?? '"',
    stringQuote: stringQuote ?? keyQuote ?? '"',
    colon,
    afterComma: space,
    insideBraces: firstOf(objects, (object) => /^\{( ?)[^\s/]/.exec(sourceOf(tree, object))?.[1]) ?? space,
    trailingComma: blocks[0] !== undefined && hasTrailingComma(tree, blocks[0]),
  };
}

/** Whether the next item would go on a line of its own. */
export function isBlock(tree: Tree, node: Container): boolean {
  const last = itemsOf(node).at(-1);
  if (!last) return node.loc.start.line !== node.loc.end.line;
  return startsLine(tree, last) || last.loc.end.line !== node.loc.end.line;
}

export function hasTrailingComma(tree: Tree, node: Container): boolean {
  const last = itemsOf(node).at(-1);
  return (
    last !== undefined &&
    tree.tokens.some(
      (token) => token.type === "Comma" && startOf(token) >= endOf(last) && startOf(token) < endOf(node),
    )
  );
}

/** The indentation of the line on which a node starts. */
export function indentOf(tree: Tree, node: Pick<Node, "loc">): string {
  return /^\ufeff?([ \t]*)/.exec(lineBefore(tree, node))?.[1] ?? "";
}

export function startsLine(tree: Tree, node: Pick<Node, "loc">): boolean {
  return lineBefore(tree, node).trim() === "";
}

function lineBefore({ text }: Tree, node: Pick<Node, "loc">): string {
  return text.slice(startOf(node) - (node.loc.start.column - 1), startOf(node));
}

function itemsOf(node: Container) {
  return node.type === "Object" ? node.members : node.elements;
}

function containersIn(node: ValueNode): Container[] {
  if (node.type !== "Object" && node.type !== "Array") return [];
  return [node, ...itemsOf(node).flatMap((item) => containersIn(item.value))];
}

function colonOf({ text }: Tree, member: MemberNode): string | undefined {
  return /^ ?: ?$/.exec(text.slice(endOf(member.name), startOf(member.value)))?.[0];
}

function indentStepOf(tree: Tree, block: Container): string | undefined {
  const item = itemsOf(block).find((candidate) => startsLine(tree, candidate));
  return item && indentOf(tree, item).slice(indentOf(tree, block).length);
}

function firstOf<T>(items: T[], read: (item: T) => string | undefined): string | undefined {
  for (const item of items) {
    const found = read(item);
    if (found !== undefined) return found;
  }
  return undefined;
}
