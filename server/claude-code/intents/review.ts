import type { FileEdit } from "@/server/changes/write";
import { parseParked } from "../parked";
import { hooksIn, isSameHook } from "./hooks-in";

/**
 * The store holds copies of whole files, and the hooks of every project. A review shows only the parked hooks
 * that change, and not even those where the diff of a settings file has them.
 */
export function shownEdits(edits: FileEdit[], storeFile: string): FileEdit[] {
  const inFiles = edits
    .filter(({ path }) => path !== storeFile)
    .flatMap(({ before, after }) => [...hooksIn(before), ...hooksIn(after)]);
  const printed = (text: string | null) =>
    (parseParked(text)?.hooks ?? [])
      .filter((hook) => !inFiles.some((it) => isSameHook(it, hook)))
      .map(({ file, event, group, handler }) => JSON.stringify({ file, event, group, handler }, null, 2));
  const listed = (hooks: string[], others: string[]) =>
    `[\n${hooks
      .filter((hook) => !others.includes(hook))
      .join(",\n")
      .replace(/^(?=.)/gm, "  ")}\n]\n`.replace("\n\n", "\n");

  return edits.flatMap((edit) => {
    if (edit.path !== storeFile) return edit;
    const [old, next] = [printed(edit.before), printed(edit.after)];
    const [before, after] = [listed(old, next), listed(next, old)];
    return before === after && edits.length > 1
      ? []
      : { path: storeFile, before, after, generated: edits.length > 1 };
  });
}
