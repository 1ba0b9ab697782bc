import { bytesIn, holderOf } from "./backlog";
import type { Cursor, Extent, Route } from "./cursor";
import { fingerprintOf, readBytes, type LogFiles, type OpenFile } from "./files";

/** Lines that may never be read. */
export type Gap =
  /** With no bytes known to be unread, there may have been no lines to lose. */
  { cause: "gone"; unreadBytes: number } | { cause: "compressed"; archive: string };

/** For a file that is gone or cut short: what that may have cost, and the cursor once that is told. */
export function findLoss(files: LogFiles, cursor: Cursor, { holder, queue }: Route) {
  const { offset, size = offset, backlog = [], awaited = [] } = cursor;
  const vanished = awaited
    .filter((extent) => !holderOf(files, extent))
    .reduce((sum, { end }) => sum + end, 0);
  if (holder) {
    const unreadBytes = vanished + Math.max(0, size - holder.size);
    if (unreadBytes === 0) return null;
    return gone(unreadBytes, { ...cursor, size: holder.size, awaited: extentsOf(queue.slice(1)) });
  }

  // These stay in the backlog until the cursor goes on to another file, since theirs may be put back.
  const missing = cursor.lost ? [] : backlog.filter((stretch) => !holderOf(files, stretch));
  const unreadBytes = vanished + size - offset + bytesIn(missing);
  // A log that is merely absent may be halfway through a rotation, or on a disk that will be back.
  const isHarmless = cursor.lost === true || queue.length === 0 || wasArchivedWhole(files, cursor);
  if (unreadBytes === 0 && isHarmless) return null;
  return gone(unreadBytes, { ...cursor, size: offset, lost: true, awaited: extentsOf(queue) });
}

export function extentsOf(files: OpenFile[]): Extent[] {
  return files.flatMap((file) =>
    file.size > 0 ? { end: file.size, fingerprint: fingerprintOf(file, file.size) } : [],
  );
}

function gone(unreadBytes: number, cursor: Cursor): { gap: Gap; cursor: Cursor } {
  return { gap: { cause: "gone", unreadBytes }, cursor };
}

/** A gzip file ends with the length of its original, modulo 4 GiB. */
function originalLength(archive: OpenFile): number | undefined {
  if (!archive.path.endsWith(".gz") || archive.size < 4) return undefined;
  const length = readBytes(archive, archive.size - 4, 4);
  return length.length === 4 ? length.readUInt32LE() : undefined;
}

/** A quiet log is rotated and compressed even when it is empty. */
function mayHideLines(files: LogFiles, copy: OpenFile): boolean {
  return files.isArchive(copy) && originalLength(copy) !== 0;
}

function wasArchivedWhole(files: LogFiles, { offset, modified }: Cursor): boolean {
  // Some compressors keep the original's time to the second only.
  const since = Math.floor(modified / 1000) * 1000;
  const [archive, ...others] = files
    .copies()
    .filter((copy) => copy.modified >= since && mayHideLines(files, copy));
  return archive !== undefined && others.length === 0 && originalLength(archive) === offset % 2 ** 32;
}

/** A compressed copy that going on from one file to the next leaves out. */
export function archiveBetween(files: LogFiles, from: OpenFile, to: OpenFile): Gap | undefined {
  const copies = files.copies();
  const between = copies.slice(
    copies.indexOf(from) + 1,
    to === files.live() ? undefined : copies.indexOf(to),
  );
  const archive = between.find((copy) => mayHideLines(files, copy));
  return archive && { cause: "compressed", archive: archive.path };
}
