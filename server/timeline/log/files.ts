import { createHash } from "node:crypto";
import { closeSync, fstatSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { errnoOf } from "@/server/errors";

const FINGERPRINT_BYTES = 1024;
const ATTEMPTS = 5;

/** A log or a rotated copy of it, held open so that a rename in mid-read changes nothing. */
export interface OpenFile {
  path: string;
  fd: number;
  inode: string;
  size: number;
  modified: number;
  /** 0 where the file system does not say. */
  born: number;
}

/** What `read` makes of a log's files, in a moment when none was rotated. Null if there was no such moment. */
export function withFiles<T>(path: string, read: (files: LogFiles) => T): T | null {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const files = new LogFiles(path);
    try {
      const result = read(files);
      if (files.areAsOpened()) return result;
    } finally {
      files.close();
    }
  }
  return null;
}

/** Opens the files of one log, and closes them all together. */
export class LogFiles {
  private readonly opened: { file: OpenFile; fingerprint: string }[] = [];
  private readonly descriptors: number[] = [];
  private liveFile: OpenFile | null | undefined;
  private listed: { names: string[]; copies: OpenFile[] } | undefined;

  constructor(private readonly path: string) {}

  live(): OpenFile | null {
    if (this.liveFile !== undefined) return this.liveFile;
    const stats = statSync(this.path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) throw new Error("it is not a regular file");
    try {
      this.liveFile = stats ? this.open(this.path) : null;
    } catch (error) {
      // It was rotated away just now.
      if (errnoOf(error) !== "ENOENT") throw error;
      this.liveFile = null;
    }
    return this.liveFile;
  }

  /** Files named like `a.log.1`, `a.log-20260101`, `a.1.log` or `a.log.old`, oldest first. */
  copies(): OpenFile[] {
    if (this.listed) return this.listed.copies;
    const names = this.namesOfCopies();
    const byTime = names
      .flatMap((path) => this.tryOpen(path) ?? [])
      .sort((a, b) => a.modified - b.modified || a.path.localeCompare(b.path));
    // Numbers stay in order when the clock is set back.
    const numberOf = (copy: OpenFile) => Number(/^\.(\d{1,3})(\.\w+)?$/.exec(this.suffixOf(copy))?.[1] ?? -1);
    const numbered = byTime.filter((copy) => numberOf(copy) >= 0).sort((a, b) => numberOf(a) - numberOf(b));
    const copies = byTime.map((copy) => (numberOf(copy) >= 0 && numbered.pop()) || copy);
    this.listed = { names, copies };
    return copies;
  }

  /** Only a numbered or dated copy is surely a rotation: `.bak` may repeat lines, and `.gz` is not text. */
  isRotation(copy: OpenFile): boolean {
    return /^[\d._-]+$/.test(this.suffixOf(copy));
  }

  /** A rotation that was compressed, once its original has gone. */
  isArchive(copy: OpenFile): boolean {
    const original = copy.path.replace(/\.(gz|bz2|xz|zst|zip)$/, "");
    return this.isRotation({ ...copy, path: original }) && !this.listed?.names.includes(original);
  }

  /** False if a file was truncated since it was opened, or the copies were renamed since they were listed. */
  areAsOpened(): boolean {
    const { opened, listed } = this;
    const isWhole = opened.every(
      ({ file, fingerprint }) => fstatSync(file.fd).size >= file.size && holds(file, file.size, fingerprint),
    );
    if (!isWhole || !listed) return isWhole;
    const inodeAt = (path: string) => String(statSync(path, { throwIfNoEntry: false })?.ino);
    return (
      opened.every(({ file }) => inodeAt(file.path) === file.inode) &&
      this.namesOfCopies().join() === listed.names.join()
    );
  }

  close(): void {
    for (const fd of this.descriptors.splice(0)) closeSync(fd);
  }

  private namesOfCopies(): string[] {
    const { dir, base, name, ext } = parse(this.path);
    if (!statSync(dir, { throwIfNoEntry: false })) return [];
    const prefixes = [`${base}.`, `${base}-`];
    const isCopy = (file: string) =>
      prefixes.some((prefix) => file.startsWith(prefix)) ||
      (file.startsWith(`${name}.`) && file.endsWith(ext));
    return readdirSync(dir, { withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.name !== base && isCopy(entry.name))
      .map((entry) => join(dir, entry.name));
  }

  /** What a copy's name adds to the log's, such as `.1`. */
  private suffixOf(copy: OpenFile): string {
    const { name, ext } = parse(this.path);
    return basename(copy.path).slice(name.length).replace(ext, "");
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
    this.descriptors.push(fd);
    const { ino, size, mtimeMs, birthtimeMs } = fstatSync(fd);
    const file = { path, fd, inode: String(ino), size, modified: mtimeMs, born: birthtimeMs };
    this.opened.push({ file, fingerprint: fingerprintOf(file, size) });
    return file;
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

/** Whether the file begins with the part that a fingerprint was taken of. */
export function holds(file: OpenFile, offset: number, fingerprint: string): boolean {
  return file.size >= offset && fingerprintOf(file, offset) === fingerprint;
}
