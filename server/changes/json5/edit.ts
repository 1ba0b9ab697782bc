import { isDeepStrictEqual } from "node:util";
import type { MemberNode, ObjectNode, ValueNode } from "@humanwhocodes/momoa";
import { Failure, messageOf } from "@/server/errors";
import { editArray } from "./array";
import { printMember, printValue, type JsonValue, type Layout } from "./print";
import { hasTrailingComma, indentOf, isBlock, startsLine, styleOf, type Style } from "./style";
import { endOf, findMember, parseTree, sourceOf, startOf, withSource, type Tree } from "./tree";
import { parseValue, type Step } from "./values";

export type { JsonValue };

/** An object and its ancestors, from the inside out. */
type Chain = [ObjectNode, ...ObjectNode[]];

/**
 * Sets one value in a JSON5 text, adding its key and parents if they are missing, in the style of the
 * text around it. Every other byte stays. A blank text counts as an empty object.
 */
export function setValue(text: string, path: Step[], value: JsonValue): string {
  const source = text.trim() === "" ? `${text}{}\n` : text;
  try {
    const current = parseValue(source);
    const intended = withValue(current, path, value);
    if (isDeepStrictEqual(current, intended)) return source;

    const tree = parseTree(source);
    const edited = edit(tree, tree.root, [], path, value);
    if (isDeepStrictEqual(parseValue(edited), intended)) return edited;
    throw new Error("the edited text would not read back as intended");
  } catch (cause) {
    throw refusal("set", path, cause);
  }
}

export function refusal(verb: string, path: Step[], cause: unknown): Failure {
  const reason = messageOf(cause).replace(/^JSON5: /, "");
  return new Failure("refused", `Cannot ${verb} \`${path.join(".")}\`: ${reason}. Edit the file by hand.`, {
    cause,
  });
}

function withValue(current: JsonValue | undefined, path: Step[], value: JsonValue, depth = 0): JsonValue {
  const key = path[depth];
  if (key === undefined) return structuredClone(value);
  if (typeof key === "number") {
    if (!Array.isArray(current) || key >= current.length) throw new Error("there is no such item");
    return current.with(key, withValue(current[key], path, value, depth + 1));
  }
  const parent = current ?? {};
  if (typeof parent !== "object" || Array.isArray(parent)) {
    throw new Error(`${depth ? `\`${path.slice(0, depth).join(".")}\`` : "the file"} is not an object`);
  }
  const child = Object.hasOwn(parent, key) ? parent[key] : undefined;
  return { ...parent, [key]: withValue(child, path, value, depth + 1) };
}

function edit(tree: Tree, node: ValueNode, parents: ObjectNode[], path: Step[], value: JsonValue): string {
  const [key, ...rest] = path;
  const item = typeof key === "number" && node.type === "Array" && node.elements[key];
  if (item) return edit(tree, item.value, parents, rest, value);
  if (typeof key !== "string" || node.type !== "Object") {
    return replace(tree, node, parents, withValue(undefined, path, value));
  }
  const chain: Chain = [node, ...parents];
  const member = findMember(tree, node, key);
  if (member) return edit(tree, member.value, chain, rest, value);
  if (sourceOf(tree, node).match(/^\{[ \t]*\}$/)) {
    return replace(tree, node, parents, withValue(undefined, path, value));
  }
  return (isBlock(tree, node) ? addLine : addInline)(tree, chain, key, withValue(undefined, rest, value));
}

function replace(tree: Tree, old: ValueNode, parents: ObjectNode[], value: JsonValue): string {
  const style = styleOf(tree, parents);
  if (old.type === "String") style.stringQuote = tree.text.charAt(startOf(old));
  if (old.type === "Array" && Array.isArray(value) && !/^\[[ \t]*\]$/.test(sourceOf(tree, old))) {
    const example = old.elements.findLast((element) => element.value.type === "String");
    if (example) style.stringQuote = tree.text.charAt(startOf(example.value));
    return withSource(tree, old, editArray(tree, old, value, style));
  }

  const [parent] = parents;
  const hasItems = old.type === "Array" ? old.elements.length : old.type === "Object" && old.members.length;
  const inline = hasItems
    ? old.loc.start.line === old.loc.end.line
    : parent && (!isBlock(tree, parent) || fitsOneLine(parent, value));
  const layout: Layout = inline ? "inline" : { indent: indentOf(tree, old) };
  return withSource(tree, old, printValue(value, style, layout));
}

/** Adds a member on a line of its own, below the last member and any comments that follow it. */
function addLine(tree: Tree, chain: Chain, key: string, value: JsonValue): string {
  const [object] = chain;
  const style = styleOf(tree, chain);
  const last = object.members.at(-1);
  const indent = memberIndent(tree, object, style);
  const member = printMember(key, value, style, fitsOneLine(object, value) ? "inline" : { indent });
  const trailingComma = last ? hasTrailingComma(tree, object) : style.trailingComma;

  const content = contentEnd(tree, object);
  const trailingSpace = /^[ \t]*(?=[\r\n])/.exec(tree.text.slice(content))?.[0] ?? "";
  const at = content + trailingSpace.length;
  const text = splice(tree.text, at, at, style.lineEnd + indent + member + (trailingComma ? "," : ""));
  return last && !trailingComma ? splice(text, endOf(last), endOf(last), ",") : text;
}

function addInline(tree: Tree, chain: Chain, key: string, value: JsonValue): string {
  const [object] = chain;
  const style = styleOf(tree, chain);
  const member = style.afterComma + printMember(key, value, style, "inline");
  const before = object.members.length > 0 ? "," : "";
  const at = contentEnd(tree, object);
  return splice(tree.text, at, at, hasTrailingComma(tree, object) ? `${member},` : before + member);
}

function memberIndent(tree: Tree, object: ObjectNode, style: Style): string {
  const example = object.members.findLast((member) => startsLine(tree, member));
  return example ? indentOf(tree, example) : indentOf(tree, object) + style.indent;
}

/** A flat value goes on one line if it is a short list, or if the object before it is on one line. */
function fitsOneLine(parent: ObjectNode, value: JsonValue): boolean {
  if (value === null || typeof value !== "object") return true;
  if (Object.values(value).some((item) => item !== null && typeof item === "object")) return false;
  const isExample = ({ value: node }: MemberNode) =>
    Array.isArray(value)
      ? node.type === "Array" && node.elements.length > 0
      : node.type === "Object" && node.members.length > 0;
  const example = parent.members.findLast(isExample)?.value;
  if (example) return example.loc.start.line === example.loc.end.line;
  return Array.isArray(value) && JSON.stringify(value).length <= 60;
}

/** The end of the last token or comment before an object's closing brace. */
function contentEnd(tree: Tree, object: ObjectNode): number {
  return endOf(tree.tokens.findLast((token) => endOf(token) < endOf(object)) ?? object);
}

function splice(text: string, start: number, end: number, insert: string): string {
  return text.slice(0, start) + insert + text.slice(end);
}
