import path from "node:path";
import ignore from "ignore";
import { isInside } from "@/server/files";
import { TimeBudget } from "@/server/time-limit";

/** `ignore` makes a regex of the pattern, which backtracks at each `**`. */
const budget = new TimeBudget({ eachMs: 100, totalMs: 1000 });

export interface Folders {
  project: string;
  home: string;
}

function rootOf(pattern: string, { project, home }: Folders): [root: string, pattern: string] {
  if (pattern.startsWith("//")) return [path.parse(project).root, pattern.slice(1)];
  if (pattern.startsWith("~/")) return [home, pattern.slice(1)];
  return [project, pattern.replace(/^\.\//, "")];
}

/**
 * As in `.gitignore`, whatever the case. `/` is the project, in every scope. Null where Claude Code's
 * rule is not known, and undefined where the pattern takes too long to test.
 */
export function fileRuleFits(rule: string, file: string, folders: Folders): boolean | null | undefined {
  const [root, pattern] = rootOf(rule, folders);
  const absolute = path.resolve(folders.project, file);
  const relative = path.relative(root, absolute);
  if (relative === "" || rule.startsWith("../")) return null;
  // Claude Code matches some patterns outside their root too, by rules that are not known.
  if (!isInside(root, absolute)) return /^[^*].*\/|^\//.test(pattern) ? false : null;
  const fits = () =>
    ignore({ allowRelativePaths: true }).add(pattern).ignores(relative.split(path.sep).join("/"));
  const isPlain = pattern.split(/\*+/).length <= 3 && relative.length <= 200;
  return isPlain ? fits() : budget.run(pattern, fits);
}
