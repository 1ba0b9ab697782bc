import path from "node:path";
import ignore from "ignore";
import { isInside } from "@/server/files";

export interface Folders {
  project: string;
  home: string;
}

function rootOf(pattern: string, { project, home }: Folders): [root: string, pattern: string] {
  if (pattern.startsWith("//")) return [path.parse(project).root, pattern.slice(1)];
  if (pattern.startsWith("~/")) return [home, pattern.slice(1)];
  return [project, pattern.replace(/^\.\//, "")];
}

/** As in `.gitignore`, whatever the case. `/` is the project, in every scope. Null where it cannot be told. */
export function fileRuleFits(rule: string, file: string, folders: Folders): boolean | null {
  const [root, pattern] = rootOf(rule, folders);
  const absolute = path.resolve(folders.project, file);
  const relative = path.relative(root, absolute);
  if (relative === "" || rule.startsWith("../")) return null;
  // Claude Code matches some patterns outside their root too, by rules that are not known.
  if (!isInside(root, absolute)) return /^[^*].*\/|^\//.test(pattern) ? false : null;
  return ignore({ allowRelativePaths: true }).add(pattern).ignores(relative.split(path.sep).join("/"));
}
