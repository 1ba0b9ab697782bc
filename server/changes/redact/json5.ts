import type { Node, Token, ValueNode } from "@humanwhocodes/momoa";
import JSON5 from "json5";
import { MASK } from "@/lib/settings";
import { endOf, keyOf, parseTree, sourceOf, startOf, type Tree } from "../json5/tree";
import { LINE_END, mapLines } from "../lines";
import { commentMasker } from "./comments";
import { isSecretLeaf, isSecretScope, itemPath, maskLines, maskShapes, redactLeaf, type Mask } from "./rules";

type Located = Pick<Node, "loc">;

function touches({ loc }: Located, lines: ReadonlySet<number>): boolean {
  for (let line = loc.start.line; line <= loc.end.line; line++) if (lines.has(line)) return true;
  return false;
}

/** How a comment is masked depends on the line where it starts, so that line is needed with any other of it. */
function neededFor(wanted: ReadonlySet<number>, { tokens }: Tree): Set<number> {
  const comments = tokens.filter((token) => token.type === "BlockComment" && touches(token, wanted));
  return new Set([...wanted, ...comments.map(({ loc }) => loc.start.line)]);
}

/** The space keeps one line's CR from joining the next one's LF. */
const blanked = (source: string) => source.replace(/[^\r\n]+/g, " ");

const isComment = ({ type }: Token) => type === "LineComment" || type === "BlockComment";

export function redactJson5(text: string, mount: string[], mask: Mask, wanted?: ReadonlySet<number>): string {
  let tree: Tree;
  try {
    tree = parseTree(text);
  } catch {
    return mapLines(text, outlineOf);
  }

  const needed = wanted && neededFor(wanted, tree);
  const isNeeded = (node: Located) => !needed || touches(node, needed);
  const shown = new Map<number, string>();
  const secretLines = new Set<number>();
  const markSecret = ({ loc }: Located) => {
    for (let line = loc.start.line; line <= loc.end.line; line++) secretLines.add(line);
  };

  const visit = (node: ValueNode, path: string[], holder: Located) => {
    if (!isNeeded(holder)) return;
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
      for (const member of node.members.filter(isNeeded)) {
        shown.set(startOf(member.name), maskShapes(sourceOf(tree, member.name)));
        visit(member.value, [...path, keyOf(tree, member)], member);
      }
    }
  };
  visit(tree.root, mount, tree.root);

  let maskComment = commentMasker();
  let [result, at] = ["", 0];
  tree.tokens.forEach((token, index) => {
    if (!isComment(token) && !isNeeded(token)) return;
    const previous = tree.tokens[index - 1];
    if (previous && !isComment(previous) && isComment(token)) maskComment = commentMasker();
    const gapStart = previous ? endOf(previous) : 0;
    const source = isComment(token) ? commentOf(token) : (shown.get(startOf(token)) ?? sourceOf(tree, token));
    result += blanked(text.slice(at, gapStart)) + text.slice(gapStart, startOf(token)) + source;
    at = endOf(token);
  });
  const end = endOf(tree.tokens.at(-1) ?? tree.root);
  return result + blanked(text.slice(at, end)) + text.slice(end);

  function commentOf(token: Token): string {
    const source = sourceOf(tree, token);
    // A remark beside a secret is often the secret that it replaced.
    const isBesideSecret = isSecretScope(mount) || secretLines.has(token.loc.start.line);
    const close = token.type === "BlockComment" ? "*/" : "";
    const inside = source.slice(2, source.length - close.length);
    const masked = mapLines(inside, (line) => {
      const remark = maskComment(mask(line));
      return isBesideSecret ? maskLines(remark) : remark;
    });
    return source.slice(0, 2) + masked + close;
  }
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
