import { accessSync, constants, lstatSync } from "node:fs";
import path from "node:path";
import { errnoOf } from "@/server/errors";
import { isInside, realPath } from "@/server/files";
import type { Match } from "./walk";

/** In the order in which a workspace's own files draw on the budget. */
export const BOOTSTRAP_NAMES = [
  "AGENTS.md",
  "SOUL.md",
  "IDENTITY.md",
  "USER.md",
  "BOOTSTRAP.md",
  "MEMORY.md",
];
export const MAX_FILE_BYTES = 2 * 1024 * 1024;
export const USER_FILE_LIMIT = 4000;

export type BootstrapRefusal =
  | "outside"
  | "tilde"
  | "name"
  | "capitals"
  | "retired"
  | "missing"
  | "folder"
  | "link"
  | "too-large"
  | "unreadable";

const RETIRED_NAMES = ["TOOLS.md", "HEARTBEAT.md"];
/** Brackets alone do not make a glob. */
const WILDCARD = /[*?{}]/;

export const isGlob = (pattern: string) => WILDCARD.test(pattern);

export function withRightCapitals(name: string): string | undefined {
  return BOOTSTRAP_NAMES.find((valid) => valid.toLowerCase() === name.toLowerCase());
}

export function refusalOfName(name: string): BootstrapRefusal | null {
  if (BOOTSTRAP_NAMES.includes(name)) return null;
  if (RETIRED_NAMES.includes(name)) return "retired";
  return withRightCapitals(name) ? "capitals" : "name";
}

/** Judges the part before the first wildcard, which settles some patterns with no search. */
export function refusalOfStart(workspace: string, pattern: string): BootstrapRefusal | null {
  const slashed = pattern.replaceAll("\\", "/");
  const wildcard = slashed.search(WILDCARD);
  const start = wildcard < 0 ? slashed : slashed.slice(0, Math.max(0, slashed.lastIndexOf("/", wildcard)));
  if (!isInside(workspace, path.resolve(workspace, start))) return "outside";
  return /^~(\/|$)/.test(slashed) && !realPath(path.join(workspace, "~")) ? "tilde" : null;
}

/** True if the path exists and, once its links are followed, is not in the workspace. */
export function leadsOutside(workspace: string, file: string): boolean {
  const real = realPath(file);
  return real !== undefined && !isInside(realPath(workspace) ?? workspace, real);
}

/** Judges what is on disk, whatever its name. */
export function refusalOfFile(workspace: string, file: string): BootstrapRefusal | null {
  if (!isInside(workspace, file) || leadsOutside(workspace, file)) return "outside";
  try {
    const stats = lstatSync(file);
    if (stats.isDirectory()) return "folder";
    if (stats.isSymbolicLink() || stats.nlink > 1) return "link";
    if (!stats.isFile()) return "unreadable";
    accessSync(file, constants.R_OK);
    return stats.size > MAX_FILE_BYTES ? "too-large" : null;
  } catch (error) {
    return errnoOf(error) === "EACCES" ? "unreadable" : "missing";
  }
}

/** Judges a pattern that is no glob. */
export function refusalOfPath(workspace: string, file: string): BootstrapRefusal | null {
  const onDisk = refusalOfFile(workspace, file);
  return onDisk === "folder" ? onDisk : (refusalOfName(path.basename(file)) ?? onDisk);
}

/** Of what a pattern has found. A wrong name comes before any fault of the file. */
export function refusalOfMatch(workspace: string, { file, kind }: Match): BootstrapRefusal | null {
  return kind === "exit" ? "outside" : (refusalOfName(path.basename(file)) ?? refusalOfFile(workspace, file));
}
