import JSON5 from "json5";
import { setValue } from "@/server/changes/json5/edit";
import { removeKey } from "@/server/changes/json5/remove";
import { findMember, nodeAt, parseTree, sourceOf, withSource } from "@/server/changes/json5/tree";
import type { FieldEditor } from "./edit-yaml";

/** The key, then the object: bare, in quotes or in a block scalar, on the key's line or below it. */
const FIELD = /^([^:\n]+:[ \t]*(?:[|>][+\d-]*[ \t]*)?(?:#.*)?(?:\s*\n[ \t]*#.*)*)(\s*)(["']?)(\{[^]*)$/;
const PLAIN = { read: (text: string) => text, write: (text: string) => text };
const ESCAPINGS = [
  PLAIN,
  {
    read: (text: string) => String(JSON.parse(`"${text}"`)),
    write: (text: string) => JSON.stringify(text).slice(1, -1),
  },
];

function renamed(text: string, path: string[], key: string): string {
  const tree = parseTree(text);
  const parent = nodeAt(tree, path.slice(0, -1));
  const name = parent?.type === "Object" && findMember(tree, parent, path.at(-1) ?? "")?.name;
  if (!name) return text;
  const quote = name.type === "String" ? sourceOf(tree, name).charAt(0) : "";
  return withSource(tree, name, quote + key + quote);
}

/** Undefined unless the field's value is written as a JSON5 object. */
export function json5Editor(field: string): FieldEditor | undefined {
  const [, head = "", space = "", quote = "", rest = ""] = FIELD.exec(field) ?? [];
  // A comment after the object may hold a brace too.
  const ends = [...rest.matchAll(/\}(?=["']?[ \t]*(#|$))/gm)].map(({ index }) => index + 1).reverse();
  for (const end of ends) {
    for (const { read, write } of quote === '"' ? ESCAPINGS : [PLAIN]) {
      let object: string;
      try {
        object = read(rest.slice(0, end));
        JSON5.parse(object);
      } catch {
        continue;
      }
      // As a member of a stand-in, the object keeps its indentation, and stays on one line if it is on one.
      const [open, close] = [`{ "":${space.includes("\n") && !quote ? space : " "}`, " }"];
      const edit = (path: string[], change: (text: string, path: string[]) => string) => {
        const edited = change(open + object + close, ["", ...path.slice(1)]);
        return head + space + quote + write(edited.slice(open.length, -close.length)) + rest.slice(end);
      };
      return {
        set: (path, values) =>
          edit(path, (text, at) => {
            const isCommaSeparated = nodeAt(parseTree(text), at)?.type === "String" && values.length > 0;
            return setValue(text, at, isCommaSeparated ? values.join(", ") : values);
          }),
        remove: (path) => edit(path, removeKey),
        rename: (path, key) => edit(path, (text, at) => renamed(text, at, key)),
      };
    }
  }
  return undefined;
}
