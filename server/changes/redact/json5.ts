import type { Node, ValueNode } from "@humanwhocodes/momoa";
import JSON5 from "json5";
import { MASK } from "@/lib/settings";
import { endOf, keyOf, parseTree, sourceOf, startOf, type Tree } from "../json5/tree";
import { LINE_END, mapLines } from "../lines";
import { commentMasker } from "./comments";
import { isSecretLeaf, isSecretScope, itemPath, maskLines, maskShapes, redactLeaf, type Mask } from "./rules";

type Located = Pick<Node, "loc">;

export function redactJson5(text: string, mount: string[], mask: Mask): string {
  let tree: Tree;
  try {
    tree = parseTree(text);
  } catch {
    return mapLines(text, outlineOf);
  }

  const shown = new Map<number, string>();
  const secretLines = new Set<number>();
  const markSecret = ({ loc }: Located) => {
    for (let line = loc.start.line; line <= loc.end.line; line++) secretLines.add(line);
  };

  const visit = (node: ValueNode, path: string[], holder: Located) => {
    if (node.type === "String" || node.type === "Number") {
      const source = sourceOf(tree, node);
      const value = JSON5.parse<string | number>(source);
      const redacted = redactLeaf(value, path, mask);
      if (isSecretLeaf(node.type === "String" ? MASK : value, path)) markSecret(holder);
      if (redacted !== value) shown.set(startOf(node), respell(source, String(redacted)));
    } else if (node.type === "Array") {
      if (isSecretScope(path)) markSecret(holder);
      node.elements.forEach(({ value }, index) => {
        const previous = node.elements[index - 1]?.value;
        visit(value, itemPath(path, previous?.type === "String" ? previous.value : undefined), value);
      });
    } else if (node.type === "Object") {
      if (isSecretScope(path)) markSecret(holder);
      for (const member of node.members) {
        shown.set(startOf(member.name), maskShapes(sourceOf(tree, member.name)));
        visit(member.value, [...path, keyOf(tree, member)], member);
      }
    }
  };
  visit(tree.root, mount, tree.root);

  let maskComment = commentMasker();
  const pieces = tree.tokens.map((token, index) => {
    const previous = tree.tokens[index - 1];
    const [gap, source] = [text.slice(previous ? endOf(previous) : 0, startOf(token)), sourceOf(tree, token)];
    if (!token.type.endsWith("Comment")) {
      if (previous?.type.endsWith("Comment")) maskComment = commentMasker();
      return gap + (shown.get(startOf(token)) ?? source);
    }
    // A remark beside a secret is often the secret that it replaced.
    const isBesideSecret = isSecretScope(mount) || secretLines.has(token.loc.start.line);
    const close = token.type === "BlockComment" ? "*/" : "";
    const inside = source.slice(2, source.length - close.length);
    const masked = mapLines(inside, (line) => {
      const remark = maskComment(mask(line));
      return isBesideSecret ? maskLines(remark) : remark;
    });
    return gap + source.slice(0, 2) + masked + close;
  });
  const last = tree.tokens.at(-1);
  return pieces.join("") + text.slice(last ? endOf(last) : 0);
}

/** A string may run over several lines, each ended by a backslash. */
function respell(source: string, value: string): string {
  const quote = /^["']/.exec(source)?.[0] ?? "";
  const continuations = (source.match(LINE_END) ?? []).map((lineEnd) => `\\${lineEnd}`);
  return quote + JSON.stringify(value).slice(1, -1) + continuations.join("") + quote;
}

/** With no telling what a value belongs to, a line keeps only its first key and its brackets. */
function outlineOf(line: string): string {
  const [key = ""] = /^\s*(["']?)[a-z_$][\w$-]*\1: /i.exec(line) ?? [];
  const rest = line.slice(key.length);
  return maskShapes(key) + (/^[\s[\]{},]*((true|false|null)[\s,]*)?$/.test(rest) ? rest : maskLines(rest));
}
