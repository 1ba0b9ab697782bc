import {
  accessSync,
  constants,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  type Dirent,
  type Stats,
} from "node:fs";
import path from "node:path";
import { errnoOf } from "./errors";

// These answer "nothing" for whatever is absent or unreadable: users' folders change while they are read.

function orUndefined<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function stat(file: string): Stats | undefined {
  return orUndefined(() => statSync(file, { throwIfNoEntry: false }));
}

export function realPath(file: string): string | undefined {
  return existsSync(file) ? orUndefined(() => realpathSync.native(file)) : undefined;
}

export function listFolder(dir: string): Dirent[] {
  return orUndefined(() => readdirSync(dir, { withFileTypes: true })) ?? [];
}

/** The folder, at this path or above it, whose permissions keep this user from looking inside. */
export function closedFolderAt(dir: string): string | undefined {
  try {
    accessSync(dir, constants.R_OK | constants.X_OK);
    return undefined;
  } catch (error) {
    if (errnoOf(error) !== "EACCES") return undefined;
    const stats = stat(dir);
    if (!stats) return closedFolderAt(path.dirname(dir));
    return stats.isDirectory() ? dir : undefined;
  }
}

export function subfolders(dir: string): string[] {
  return listFolder(dir)
    .filter((entry) => entry.isDirectory() || entry.isSymbolicLink())
    .map((entry) => path.join(dir, entry.name));
}

export function readText(file: string, maxBytes = 1024 * 1024): string | undefined {
  const stats = stat(file);
  return stats?.isFile() && stats.size <= maxBytes
    ? orUndefined(() => readFileSync(file, "utf8"))
    : undefined;
}

export function readJson(file: string, parse: (text: string) => unknown = JSON.parse): unknown {
  const text = readText(file);
  return text === undefined ? undefined : orUndefined(() => parse(text));
}

/** True for the folder itself too. Follows no links. */
export function isInside(dir: string, file: string): boolean {
  const relative = path.relative(dir, file);
  return relative !== ".." && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** Differs whenever the file was written, replaced, created or removed. */
export function fingerprint(file: string): string {
  const stats = stat(file);
  return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : "";
}
