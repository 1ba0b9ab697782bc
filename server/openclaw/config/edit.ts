import { setValue } from "@/server/changes/json5/edit";
import type { FileEdit } from "@/server/changes/write";
import type { Config } from "./read";
import { descend } from "./tree";

export interface Assignment {
  keys: string[];
  value: boolean;
}

type Branch = boolean | { [key: string]: Branch };

function graft(branch: Branch | undefined, [key, ...rest]: string[], value: boolean): Branch {
  if (key === undefined) return value;
  const members = typeof branch === "object" ? branch : {};
  return { ...members, [key]: graft(Object.hasOwn(members, key) ? members[key] : undefined, rest, value) };
}

/** The file in which a key is set: where it is written now, or else where its nearest parent is. */
export function fileFor({ tree }: Config, keys: string[]): string {
  return descend(tree, keys).node.origin.file;
}

/** The text edits that make the assignments, each in the file that has the last word on its key. */
export function editConfig(config: Config, assignments: Assignment[]): FileEdit[] {
  // Keys below one missing parent go in as a single value, which is tidier and far quicker than one by one.
  const insertions = new Map<string, { file: string; path: string[]; branch: Branch }>();
  for (const { keys, value } of assignments) {
    const { node, rest } = descend(config.tree, keys);
    const { file } = node.origin;
    const path = [...node.origin.path, ...rest.slice(0, 1)].map(String);
    const id = JSON.stringify([file, path]);
    insertions.set(id, {
      file,
      path,
      branch: graft(insertions.get(id)?.branch, rest.slice(1).map(String), value),
    });
  }

  const edits = new Map<string, FileEdit>();
  for (const { file, path, branch } of insertions.values()) {
    const before = config.texts.get(file) ?? null;
    const text = edits.get(file)?.after ?? before ?? "{\n}\n";
    edits.set(file, { path: file, before, after: setValue(text, path, branch) });
  }
  return [...edits.values()];
}
