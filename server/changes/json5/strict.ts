import JSON5 from "json5";
import { endOf, parseTree, sourceOf, startOf } from "./tree";

export function isStrictJson(text: string): boolean {
  try {
    JSON.parse(text.replace(/^\uFEFF/, ""));
    return true;
  } catch {
    return false;
  }
}

/** A JSON5 text without its comments and trailing commas, and with JSON's spelling. The layout stays. */
export function toStrictJson(text: string): string {
  const tree = parseTree(text);
  const code = tree.tokens.filter(({ type }) => !type.endsWith("Comment"));
  const nextOf = new Map(code.map((token, index) => [token, code[index + 1]?.type]));

  let [result, at] = ["", 0];
  for (const token of tree.tokens) {
    const [gap, source, next] = [text.slice(at, startOf(token)), sourceOf(tree, token), nextOf.get(token)];
    at = endOf(token);
    if (token.type.endsWith("Comment")) {
      const [restOfLine, lineEnd] = /^[ \t]*(\r\n?|\n)?/.exec(text.slice(at)) ?? [""];
      const ahead = (result + gap).replace(/(?<![ \t])[ \t]*$/, "");
      const startsLine = /(^\uFEFF?|[\r\n])$/.test(ahead.slice(-2));
      result = startsLine && !lineEnd ? result + gap : ahead;
      if (startsLine) at += restOfLine.length;
    } else if (token.type === "Comma") {
      result += next === "RBrace" || next === "RBracket" ? gap : gap + source;
    } else if (next === "Colon" && token.type !== "String") {
      result += gap + JSON.stringify(Object.keys(JSON5.parse<object>(`{${source}:0}`))[0]);
    } else {
      const isRespelt = (token.type === "String" || token.type === "Number") && !isStrictJson(source);
      result += gap + (isRespelt ? JSON.stringify(JSON5.parse(source)) : source);
    }
  }
  return result + text.slice(at);
}
