import { createHash } from "node:crypto";
import { closeSync, fstatSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join, parse } from "node:path";

const FINGERPRINT_BYTES = 1024;

/** A log or a rotated copy of it, held open so that a rename in mid-read changes nothing. */
export interface OpenFile {
  path: string;
  fd: number;
  inode: string;
  size: number;
  modified: number;
}

/** Opens the files of one log, and closes them all together. */
export class LogFiles {
  private readonly opened: number[] = [];

  constructor(private readonly path: string) {}

  live(): OpenFile | null {
    const stats = statSync(this.path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) throw new Error("it is not a regular file");
    return stats ? this.open(this.path) : null;
  }

  /** Files named like `a.log.1`, `a.log-20260101`, `a.1.log` or `a.log.old`, oldest first. */
  copies(): OpenFile[] {
    const { dir, base, name, ext } = parse(this.path);
    if (!statSync(dir, { throwIfNoEntry: false })) return [];
    const prefixes = [`${base}.`, `${base}-`];
    const isCopy = (file: string) =>
      prefixes.some((prefix) => file.startsWith(prefix)) ||
      (file.startsWith(`${name}.`) && file.endsWith(ext));
    return readdirSync(dir, { withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.name !== base && isCopy(entry.name))
      .flatMap((entry) => this.tryOpen(join(dir, entry.name)) ?? [])
      .sort((a, b) => a.modified - b.modified || b.path.localeCompare(a.path, "en", { numeric: true }));
  }

  /** Only a numbered or dated copy is surely a rotation: `.bak` may repeat lines, and `.gz` is not text. */
  isRotation(copy: OpenFile): boolean {
    const { name, ext } = parse(this.path);
    return /^[\d._-]+$/.test(parse(copy.path).base.slice(name.length).replace(ext, ""));
  }

  close(): void {
    for (const fd of this.opened.splice(0)) closeSync(fd);
  }

  /** A copy that has just gone, or that belongs to root, must not hold up the live file. */
  private tryOpen(path: string): OpenFile | null {
    try {
      return this.open(path);
    } catch {
      return null;
    }
  }

  private open(path: string): OpenFile {
    const fd = openSync(path, "r");
    this.opened.push(fd);
    const { ino, size, mtimeMs } = fstatSync(fd);
    return { path, fd, inode: String(ino), size, modified: mtimeMs };
  }
}

export function readBytes({ fd }: OpenFile, from: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, readSync(fd, buffer, 0, length, from));
}

/** Tells whether a file still begins with what was read of it, by both ends of that part. */
export function fingerprintOf(file: OpenFile, offset: number): string {
  const length = Math.min(offset, FINGERPRINT_BYTES);
  return createHash("sha256")
    .update(readBytes(file, 0, length))
    .update(readBytes(file, offset - length, length))
    .digest("base64url");
}
