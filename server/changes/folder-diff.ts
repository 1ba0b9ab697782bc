import path from "node:path";
import type { FileDiff } from "@/lib/change";
import { diffOf, type Redact } from "./diff";
import { itemsOf, textOf, type Item } from "./snapshot";
import type { FileEdit } from "./write";

const MAX_SHOWN_BYTES = 100_000;

const sizeOf = (item: Item) => (item.kind === "file" ? Buffer.byteLength(item.base64, "base64") : 0);

/**
 * One diff for each thing at the top of a folder that comes or goes. Only scripts and Markdown show their
 * lines, since data files are where credentials are kept.
 */
export function folderDiffs({ path: dir, before, after }: FileEdit, redact: Redact): FileDiff[] {
  const items = itemsOf(after ?? before);
  const action = after === null ? "deleted" : "created";
  return items
    .filter(({ name }) => name !== "" && !name.includes(path.sep))
    .map((item) => {
      const file = path.join(dir, item.name, item.kind === "folder" ? path.sep : "");
      const bytes = items
        .filter(({ name }) => name === item.name || name.startsWith(item.name + path.sep))
        .reduce((sum, inside) => sum + sizeOf(inside), 0);
      const text = /\.(md|[cm]?[jt]s)$/.test(item.name) && bytes <= MAX_SHOWN_BYTES ? textOf(item) : null;
      if (text === null) return { file, action, hunks: [], folded: { bytes } };

      const sides = after === null ? { before: text, after, generated: true } : { before, after: text };
      return diffOf({ path: file, ...sides }, redact).shown;
    });
}
