import { isDeepStrictEqual } from "node:util";
import { lineEndOf } from "@/server/changes/lines";
import { Failure } from "@/server/errors";
import { json5Editor } from "./edit-json5";
import { straysIn, valuesOf } from "./strays";
import { yamlEditor, type FieldEditor } from "./edit-yaml";
import { flowList } from "./edit-yaml-text";
import { asRecord, readManifest, type Written } from "./manifest";
import { splitFrontmatter } from "./split";

type ListKey = "events" | "os";

const FRONTMATTER = /^(\uFEFF?---[^\S\n]*\n)((?:[^\n]*\n)*?)(---[^\S\n]*(?:\n[^]*)?)$/;
/** A field runs on through indented lines, comments, list items and closing brackets. */
const FIELD_START = /(?<=\n)(?=[^\s#\]}-])/;

const writtenIn = (text: string) => readManifest(text).written;
const valueAt = (value: unknown, path: string[]) =>
  path.reduce((parent, key) => asRecord(parent)?.[key], value);

/**
 * Puts exactly these values under `metadata.openclaw`, or under the legacy key if that is in force, in the
 * style that the file has. If a hook has no events, those that stand in the wrong place are taken from there.
 */
export function setManifestList(text: string, key: ListKey, values: string[]): string {
  if (lineEndOf(text) === "\r" && !text.includes("\n")) {
    return setManifestList(text.replaceAll("\r", "\n"), key, values).replaceAll("\n", "\r");
  }
  const refuse = (cause: string) => new Failure("refused", `Cannot set \`${key}\` in \`HOOK.md\`: ${cause}.`);
  const listIn = (source: string) => {
    const { events, requires } = readManifest(source);
    return key === "events" ? events : requires.os;
  };
  const fault = faultOf(writtenIn(text));
  if (fault) throw refuse(fault);
  if (values.some((value) => !/^[^\s,]([^\r\n,]*[^\s,])?$/.test(value))) {
    throw refuse("a name is blank, or has a comma, a line end or spaces around it. Correct the name");
  }
  if (isDeepStrictEqual(listIn(text), values)) return text;

  const lineEnd = lineEndOf(text);
  const isBare = writtenIn(text).delimiterFault?.fault === "absent";
  const framed = isBare ? text.replace(/^\uFEFF?/, `$&---${lineEnd}---${lineEnd}`) : text;
  if (!FRONTMATTER.test(framed)) throw refuse("it mixes two kinds of line end. Save it with one");
  const moves = key === "events" && listIn(text).length === 0;
  const adopted = moves ? adoptStrays(framed) : framed;
  const path = ["metadata", writtenIn(adopted).section?.key ?? "openclaw", key];
  const filled =
    editField(adopted, path, (editor) => editor.set(path, values)) ??
    withFields(adopted, (fields) => [
      ...fields,
      `metadata: { "openclaw": { "${key}": ${flowList(values)} } }${lineEnd}`,
    ]);
  const strays = moves ? straysIn(writtenIn(filled)).map((stray) => stray.path) : [];
  const edited = strays.reduce(removeAndPrune, filled);

  if (isDeepStrictEqual(listIn(edited), values) && keepsTheRest(adopted, edited, [path, ...strays]))
    return edited;
  throw refuse("its frontmatter is written in a way that cannot be changed safely. Edit the file by hand");
}

function faultOf({ tooLong, delimiterFault, metadataFault }: Written): string | null {
  if (tooLong) return "its frontmatter is over 32 KiB. Move the text below the closing `---`";
  if (delimiterFault?.fault === "not-utf8") return "it is not UTF-8 text. Save it as UTF-8";
  if (delimiterFault && delimiterFault.fault !== "absent") {
    return "its frontmatter does not open on the first line and close with a bare `---`. Correct that first";
  }
  return metadataFault && `its \`metadata\` is not valid JSON5 (${metadataFault}). Correct that first`;
}

function withFields(text: string, change: (fields: string[]) => string[]): string {
  const [, open = "", block = "", rest = ""] = FRONTMATTER.exec(text) ?? [];
  return open + change(block.split(FIELD_START)).join("") + rest;
}

/** Undefined if the frontmatter lacks the path's first key. */
function editField(
  text: string,
  path: string[],
  edit: (editor: FieldEditor, field: string) => string,
): string | undefined {
  const isNamed = (field: string) => /^(["']?)([^:\n]+?)\1 *:/.exec(field)?.[2] === path[0];
  const fields = FRONTMATTER.exec(text)?.[2]?.split(FIELD_START) ?? [];
  const index = fields.findLastIndex(isNamed);
  const field = fields[index];
  if (field === undefined) return undefined;
  const editor = (path.length > 1 ? json5Editor(field) : undefined) ?? yamlEditor(field, lineEndOf(text));
  return withFields(text, () => fields.with(index, edit(editor, field)));
}

/** Where one key is all that is wrong, it is renamed or nested, so that the settings under it come along. */
function adoptStrays(text: string): string {
  const written = writtenIn(text);
  const { section, metadata, fields } = written;
  const rename = (path: string[], key: string) => editField(text, path, (editor) => editor.rename(path, key));
  const nest = (field: string) => `metadata:${lineEndOf(text)}${field.replace(/^(?=.)/gm, "  ")}`;

  for (const { path } of straysIn(written)) {
    const [top = "", second = ""] = path;
    let adopted: string | undefined;
    if (top === "metadata" && path.length === 3) {
      if (!section && !("openclaw" in metadata)) adopted = rename([top, second], "openclaw");
      else if (section?.key === second && !("events" in section.values)) adopted = rename(path, "events");
    } else if (!fields.has("metadata")) {
      if (second === "openclaw") adopted = rename([top], "metadata");
      else if (top === "openclaw") adopted = editField(text, [top], (_, field) => nest(field));
    }
    if (adopted !== undefined && readManifest(adopted).events.length > 0) return adopted;
  }
  return text;
}

function removeAndPrune(text: string, path: string[]): string {
  const parent = path.slice(0, -1);
  const siblings = Object.keys(asRecord(valueAt(valuesOf(writtenIn(text)), parent)) ?? {});
  if (parent.length > 0 && siblings.length === 1) return removeAndPrune(text, parent);
  return editField(text, path, (editor) => editor.remove(path)) ?? text;
}

/** Whether the body and every value off these paths read as they did. */
function keepsTheRest(before: string, after: string, paths: string[][]): boolean {
  const leavesOf = (value: unknown, path: string[]): [string, unknown][] => {
    if (paths.some((changed) => isDeepStrictEqual(changed, path))) return [];
    const members = asRecord(value);
    if (members) return Object.entries(members).flatMap(([key, member]) => leavesOf(member, [...path, key]));
    return value === null ? [] : [[JSON.stringify(path), value]];
  };
  const restOf = (text: string) => [
    splitFrontmatter(text).body,
    new Map(leavesOf(valuesOf(writtenIn(text)), [])),
  ];
  const breaksYaml = writtenIn(after).yamlFault && writtenIn(before).block && !writtenIn(before).yamlFault;
  return !breaksYaml && isDeepStrictEqual(restOf(before), restOf(after));
}
