import { isMap, isScalar, isSeq, parseDocument, type Pair, type ParsedNode, type YAMLMap } from "yaml";
import { withItems } from "./edit-yaml-list";
import { endOf, flowList, lineStart, nextLine, spell, splice } from "./edit-yaml-text";

/** Edits one top-level field, given as its whole lines. Paths begin with the field's own key. */
export interface FieldEditor {
  set: (path: string[], values: string[]) => string;
  remove: (path: string[]) => string;
  rename: (path: string[], key: string) => string;
}

type Member = Pair<ParsedNode, ParsedNode | null>;

/** The `yaml` package would print the whole field afresh, so its ranges are used to splice the text instead. */
export function yamlEditor(text: string, lineEnd: string): FieldEditor {
  const root = parseDocument(text, { schema: "core", uniqueKeys: false }).contents;

  /** The deepest map on the path, with the member there if it exists, and the keys from that member on. */
  function descend(
    node: ParsedNode | null,
    path: string[],
  ): { map: YAMLMap.Parsed; member?: Member; rest: string[] } | undefined {
    if (!isMap(node)) return undefined;
    const member = node.items.findLast(({ key }) => isScalar(key) && key.value === path[0]);
    return (
      (member && path.length > 1 ? descend(member.value, path.slice(1)) : undefined) ?? {
        map: node,
        member,
        rest: path,
      }
    );
  }

  const indentAt = (at: number) => " ".repeat(at - lineStart(text, at));
  const asFlow = (keys: string[], values: string[]) =>
    keys.reduceRight((inner, key) => `{ "${key}": ${inner} }`, flowList(values));
  const asBlock = (keys: string[], values: string[], indent: string) =>
    `${keys.map((key, depth) => `${indent}${"  ".repeat(depth)}${key}:`).join(lineEnd)} ${flowList(values)}${lineEnd}`;

  function add(map: YAMLMap.Parsed, [key = "", ...rest]: string[], values: string[]): string {
    if (!map.flow) {
      const at = nextLine(text, endOf(map));
      return splice(text, at, at, asBlock([key, ...rest], values, indentAt(map.range[0])));
    }
    const last = map.items.at(-1);
    const at = last ? endOf(last.value ?? last.key) : map.range[0] + 1;
    return splice(text, at, at, `${last ? ", " : ""}"${key}": ${asFlow(rest, values)}`);
  }

  return {
    set(path, values) {
      const found = descend(root, path);
      if (!found) return text;
      const { map, member, rest } = found;
      if (!member) return add(map, rest, values);
      const { key, value } = member;
      const colon = text.indexOf(":", key.range[1]) + 1;
      if (rest.length === 1 && isSeq(value)) {
        const edited = withItems(text, value, values, lineEnd);
        return values.length > 0 || value.flow ? edited : splice(edited, colon, colon, " []");
      }

      if (!value || value.range[0] === value.range[1]) {
        if (map.flow || rest.length === 1)
          return splice(text, colon, colon, ` ${asFlow(rest.slice(1), values)}`);
        const at = nextLine(text, colon);
        return splice(text, at, at, asBlock(rest.slice(1), values, `${indentAt(key.range[0])}  `));
      }
      const isCommaSeparated =
        rest.length === 1 && isScalar(value) && typeof value.value === "string" && values.length > 0;
      const source = isCommaSeparated
        ? spell(values.join(", "), map.flow ? undefined : value)
        : asFlow(rest.slice(1), values);
      return splice(text, value.range[0], text.slice(0, endOf(value)).trimEnd().length, source);
    },

    remove(path) {
      const { map, member, rest } = descend(root, path) ?? {};
      if (!map || !member || rest?.length !== 1) return text;
      const [start, end] = [member.key.range[0], endOf(member.value ?? member.key)];
      if (!map.flow) {
        const comment = /#.*\r?\n/.exec(text.slice(end, nextLine(text, end)))?.[0];
        return splice(
          text,
          lineStart(text, start),
          nextLine(text, end),
          comment && indentAt(start) + comment,
        );
      }
      const [above, below] = [text.slice(0, start), text.slice(end)];
      return /^\s*,/.test(below) ? above + below.replace(/^\s*, */, "") : above.replace(/, *$/, "") + below;
    },

    rename(path, key) {
      const { member, rest } = descend(root, path) ?? {};
      return member && rest?.length === 1
        ? splice(text, member.key.range[0], member.key.range[1], spell(key, member.key))
        : text;
    },
  };
}
