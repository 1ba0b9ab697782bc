import { setValue, type JsonValue } from "./edit";
import { endOf, nodeAt, parseTree, startOf } from "./tree";
import type { Step } from "./values";

export interface ValueEdit {
  path: Step[];
  value: JsonValue;
}

/**
 * As `setValue` for each edit, where no path is within another. That parses the whole text each time, so
 * booleans that replace booleans, as when hundreds of hooks are switched, are all written from one parse.
 */
export function setValues(text: string, edits: ValueEdit[]): string {
  const setEach = (source: string, some: ValueEdit[]) =>
    some.reduce((edited, { path, value }) => setValue(edited, path, value), source);
  if (edits.length < 2 || text.trim() === "") return setEach(text, edits);

  const tree = parseTree(text);
  const flips = [];
  const others = [];
  for (const edit of edits) {
    const node = nodeAt(tree, edit.path);
    if (node?.type === "Boolean" && typeof edit.value === "boolean") flips.push({ node, to: edit.value });
    else others.push(edit);
  }
  // From the end, so that the positions still to come stay true.
  const flipped = flips
    .sort((a, b) => startOf(b.node) - startOf(a.node))
    .reduce(
      (edited, { node, to }) => edited.slice(0, startOf(node)) + String(to) + edited.slice(endOf(node)),
      text,
    );
  return setEach(flipped, others);
}
