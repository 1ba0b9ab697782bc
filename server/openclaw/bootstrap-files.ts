import { lstatSync } from "node:fs";
import path from "node:path";
import { isInside, realPath } from "@/server/files";
import type { Entry } from "./config/schema";

export const BOOTSTRAP_HOOK = "bootstrap-extra-files";
export const BOOTSTRAP_NAMES = [
  "AGENTS.md",
  "SOUL.md",
  "IDENTITY.md",
  "USER.md",
  "BOOTSTRAP.md",
  "MEMORY.md",
];
const MAX_BOOTSTRAP_BYTES = 2 * 1024 * 1024;
const OPTIONS = ["paths", "patterns", "files"];

export type BootstrapRefusal = "outside" | "name" | "missing" | "link" | "too-large";

export interface RefusedPattern {
  pattern: string;
  /** Its place within the hook's entry. */
  key: [option: string, index: number];
  refusal: BootstrapRefusal;
  /** For a glob, the matching file that is refused. */
  file?: string;
}

function patternsOf(entry: Entry | undefined): Pick<RefusedPattern, "pattern" | "key">[] {
  const lists = OPTIONS.map((option) => {
    const written: unknown[] = Array.isArray(entry?.[option]) ? entry[option] : [];
    return written.flatMap((given, index) =>
      typeof given === "string" && given.trim()
        ? [{ pattern: given.trim(), key: [option, index] as [string, number] }]
        : [],
    );
  });
  return lists.find((list) => list.length > 0) ?? [];
}

function refusalOfFile(workspace: string, file: string): BootstrapRefusal | null {
  if (!BOOTSTRAP_NAMES.includes(path.basename(file))) return "name";
  const real = realPath(file);
  if (!real) return "missing";
  if (!isInside(realPath(workspace) ?? workspace, real)) return "outside";
  const stats = lstatSync(file);
  if (stats.isSymbolicLink() || stats.nlink > 1) return "link";
  return stats.size > MAX_BOOTSTRAP_BYTES ? "too-large" : null;
}

async function refusalOfPattern(
  workspace: string,
  pattern: string,
): Promise<Pick<RefusedPattern, "refusal" | "file"> | null> {
  const wildcard = pattern.search(/[*?{}]/);
  const fixedPart = wildcard < 0 ? pattern : pattern.slice(0, pattern.lastIndexOf("/", wildcard) + 1);
  if (!isInside(workspace, path.resolve(workspace, fixedPart))) return { refusal: "outside" };
  if (wildcard < 0) {
    const refusal = refusalOfFile(workspace, path.resolve(workspace, pattern));
    return refusal && { refusal };
  }

  const [{ glob }, { braceExpand, minimatch }] = await Promise.all([import("glob"), import("minimatch")]);
  const names = braceExpand(pattern, { braceExpandMax: 256 }).map((each) => path.posix.basename(each));
  if (!names.some((name) => BOOTSTRAP_NAMES.some((valid) => minimatch(valid, name))))
    return { refusal: "name" };
  // Walking a whole workspace is too slow for a check that runs on every change.
  if (pattern.includes("**")) return null;

  const matches = (await glob(pattern, { cwd: workspace, nodir: true })).sort();
  const refusals = matches.map((file) => ({
    file,
    refusal: refusalOfFile(workspace, path.resolve(workspace, file)),
  }));
  const [first] = refusals;
  if (!first) return { refusal: "missing" };
  return first.refusal && refusals.every(({ refusal }) => refusal)
    ? { ...first, refusal: first.refusal }
    : null;
}

/** The patterns that bring no file into any agent's prompt. */
export async function refusedPatterns(
  entry: Entry | undefined,
  workspaces: string[],
): Promise<RefusedPattern[]> {
  const checked = patternsOf(entry).map(async ({ pattern, key }) => {
    const refusals = await Promise.all(workspaces.map((workspace) => refusalOfPattern(workspace, pattern)));
    const [first] = refusals;
    return first && refusals.every(Boolean) ? [{ pattern, key, ...first }] : [];
  });
  return (await Promise.all(checked)).flat();
}
