import { existsSync, readFileSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { statOnce } from "@/server/moment";

const MAX_FILE_BYTES = 1024 * 1024;

/** Texts that stand in for files on disk, by path. Null stands for no file. */
export type Drafts = ReadonlyMap<string, string | null>;

/** The file at the end need not exist. */
export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(realPathOf(dirname(path)), basename(path));
}

/** The file system, as one check sees it. It notes each path asked about, since the answer depends on all. */
export class Disk {
  readonly consulted = new Set<string>();
  private readonly drafts: Drafts;

  constructor(drafts: Drafts) {
    // Node works from real paths, and a hook's folder may be a link.
    this.drafts = new Map([...drafts].map(([path, text]) => [realPathOf(path), text]));
  }

  isFile(path: string): boolean {
    const draft = this.draftOf(path);
    return draft === undefined ? (this.stat(path)?.isFile() ?? false) : draft !== null;
  }

  isFolder(path: string): boolean {
    return (
      this.stat(path)?.isDirectory() ??
      [...this.drafts].some(([file, text]) => text !== null && file.startsWith(path + sep))
    );
  }

  /** Throws, with the reason as its message, if the file cannot be read or is too large. */
  read(path: string): string {
    if (!this.isFile(path)) throw new Error("it is not a file");
    const text = this.draftOf(path);
    const draft = typeof text === "string" ? Buffer.from(text) : undefined;
    if ((draft?.length ?? this.stat(path)?.size ?? 0) > MAX_FILE_BYTES)
      throw new Error("it is larger than 1 MiB");
    return new TextDecoder().decode(draft ?? readFileSync(path));
  }

  private draftOf(path: string): string | null | undefined {
    this.consulted.add(path);
    return this.drafts.size > 0 ? this.drafts.get(realPathOf(path)) : undefined;
  }

  private stat(path: string): Stats | undefined {
    this.consulted.add(path);
    return statOnce(path);
  }
}
