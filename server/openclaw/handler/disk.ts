import { readFileSync, statSync, type Stats } from "node:fs";

export const MAX_FILE_BYTES = 1024 * 1024;

/** The file system, as one check sees it. It notes each path asked about, since the answer depends on all. */
export class Disk {
  readonly consulted = new Set<string>();

  isFile(path: string): boolean {
    return this.stat(path)?.isFile() ?? false;
  }

  isFolder(path: string): boolean {
    return this.stat(path)?.isDirectory() ?? false;
  }

  /** Throws, with the reason as its message, if the file cannot be read or is too large. */
  read(path: string): string {
    const stats = this.stat(path);
    if (!stats?.isFile()) throw new Error("it is not a file");
    if (stats.size > MAX_FILE_BYTES) throw new Error("it is larger than 1 MiB");
    return new TextDecoder().decode(readFileSync(path));
  }

  private stat(path: string): Stats | undefined {
    this.consulted.add(path);
    try {
      return statSync(path, { throwIfNoEntry: false });
    } catch {
      return undefined;
    }
  }
}
