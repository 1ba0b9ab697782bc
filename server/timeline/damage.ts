import { existsSync, renameSync, statfsSync } from "node:fs";
import { dirname, join } from "node:path";
import { lockFile } from "@/server/changes/lock";
import { messageOf } from "@/server/errors";
import { listFolder, stat } from "@/server/files";

/** SQLITE_CORRUPT and SQLITE_NOTADB. The driver gives no code with the error of a statement. */
const DAMAGE =
  /database disk image is malformed|malformed database schema|file is not a database|unsupported file format/;
const SET_ASIDE = /^history\.damaged-[\dTZ-]+\.sqlite$/;
/** A failing disk damages each new history in turn, which must not fill it. */
const MAX_SET_ASIDE = 5;
/** Less than SQLite needs for the index of its log. */
const NO_ROOM_BYTES = 64 * 1024;

export function isDamage(error: unknown): boolean {
  return error instanceof Error && (error.cause ? isDamage(error.cause) : DAMAGE.test(error.message));
}

/** SQLite's reason, but for a full disk, which it may call an I/O error or a file that cannot be opened. */
export function causeOf(error: unknown, file: string): string {
  const disk = stat(dirname(file)) && statfsSync(dirname(file));
  const isFull =
    messageOf(error).includes("disk is full") ||
    (disk && disk.blocks > 0 && disk.bavail * disk.bsize < NO_ROOM_BYTES);
  return isFull ? "the disk is full" : messageOf(error);
}

/** The damaged histories that are kept beside `file`, oldest first. */
export function setAsideFiles(file: string): string[] {
  return listFolder(dirname(file))
    .flatMap(({ name }) => (SET_ASIDE.test(name) ? join(dirname(file), name) : []))
    .sort();
}

/** Renames a database, with its log. Null if `file` is no longer that inode: another process was first. */
export async function setAside(file: string, inode: number | undefined): Promise<string | null> {
  const release = await lockFile(file);
  try {
    if (inode === undefined || stat(file)?.ino !== inode) return null;
    if (setAsideFiles(file).length >= MAX_SET_ASIDE)
      throw new Error(`${MAX_SET_ASIDE} damaged ones are beside it already, so check the disk`);
    const time = new Date().toISOString().replace(/[:.]/g, "-");
    const kept = join(dirname(file), `history.damaged-${time}.sqlite`);
    // The database goes last, or a new one could be opened with the old log.
    for (const suffix of ["-wal", "-shm", ""]) {
      if (existsSync(file + suffix)) renameSync(file + suffix, kept + suffix);
    }
    return kept;
  } finally {
    await release();
  }
}
