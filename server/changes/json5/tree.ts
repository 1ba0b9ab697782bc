import {
  parse,
  tokenize,
  type MemberNode,
  type Node,
  type ObjectNode,
  type Token,
  type ValueNode,
} from "@humanwhocodes/momoa";
import { memoizeParser } from "@/server/memo";
import type { Step } from "./values";

/** A JSON5 text with the position of everything in it. */
export interface Tree {
  text: string;
  root: ValueNode;
  /** Comments included. */
  tokens: Token[];
}

type Located = Pick<Node, "loc">;

const KEYWORDS = new Set(["Null", "Boolean", "NaN", "Infinity"]);
const MAYBE_KEYWORD_KEY = /(null|true|false|NaN|Infinity)\s*[:/]/;

/** JSON5 allows `null` or `true` as a bare key and momoa does not, so it is shown a stand-in of equal length. */
function parseWithKeywordKeys(text: string): Tree {
  const tokens = tokenize(text, { mode: "json5" });
  const code = tokens.filter((token) => !token.type.endsWith("Comment"));
  const masked = code
    .filter((token, index) => KEYWORDS.has(token.type) && code[index + 1]?.type === "Colon")
    .reduce((result, key) => `${result.slice(0, startOf(key))}_${result.slice(startOf(key) + 1)}`, text);
  return { text, tokens, root: parse(masked, { mode: "json5" }).body };
}

/** Callers share the tree, so none may change it. */
export const parseTree = memoizeParser((text): Tree => {
  if (MAYBE_KEYWORD_KEY.test(text)) return parseWithKeywordKeys(text);
  const { body, tokens = [] } = parse(text, { mode: "json5", tokens: true });
  return { text, tokens, root: body };
});

export function startOf(node: Located): number {
  return node.loc.start.offset;
}

export function endOf(node: Located): number {
  return node.loc.end.offset;
}

export function sourceOf(tree: Tree, node: Located): string {
  return tree.text.slice(startOf(node), endOf(node));
}

export function keyOf(tree: Tree, { name }: MemberNode): string {
  if (name.type === "String") return name.value;
  const written = sourceOf(tree, name);
  return written.includes("\\") ? name.name : written;
}

const membersByKey = new WeakMap<ObjectNode, Map<string, MemberNode>>();

/** Of duplicate keys, the last is the one that counts. */
export function findMember(tree: Tree, object: ObjectNode, key: string): MemberNode | undefined {
  const members = membersByKey.get(object) ?? new Map(object.members.map((it) => [keyOf(tree, it), it]));
  membersByKey.set(object, members);
  return members.get(key);
}

export function nodeAt(tree: Tree, path: Step[]): ValueNode | undefined {
  return path.reduce<ValueNode | undefined>((node, step) => {
    if (typeof step === "number") return node?.type === "Array" ? node.elements[step]?.value : undefined;
    return node?.type === "Object" ? findMember(tree, node, step)?.value : undefined;
  }, tree.root);
}

/** The whole text, with other source in a node's place. */
export function withSource({ text }: Tree, node: Located, source: string): string {
  return text.slice(0, startOf(node)) + source + text.slice(endOf(node));
}
