import { fingerprintOf, holds, type LogFiles, type OpenFile } from "./files";

export interface Place {
  offset: number;
  /** The number of the line that `offset` is in. */
  line: number;
  /** The offset is inside a line too long to read. */
  skipping: boolean;
}

export const START: Place = { offset: 0, line: 1, skipping: false };

/** A file's first `end` bytes, under whichever name they now are. */
export interface Extent {
  end: number;
  fingerprint: string;
}

/** Whole lines that were passed over, to be read later from whichever file then has them. */
export type Stretch = Place & Extent;

/** How far a log has been read. Stored as JSON in this shape: add optional fields only. */
export interface Cursor extends Place {
  inode: string;
  /** Of the file up to `offset`, which is never 0, where there would be nothing to know the file by. */
  fingerprint: string;
  modified: number;
  /** The file's size when it was last read. */
  size?: number;
  /** The time of the newest sighting so far. */
  newest: number;
  /** The place in the log was lost, so sightings up to this time may be stored already. */
  recheckUntil: number | null;
  /** No file holds this place any more, and a notice has said so. */
  lost?: boolean;
  /** Oldest first. */
  backlog?: Stretch[];
  /** The files that were seen to come after this one, so that one which goes unread is missed. */
  awaited?: Extent[];
}

export interface Route {
  /** The file that the cursor is in, if it still exists. */
  holder?: OpenFile;
  /** What is left to read, in order: the holder, and the files that were written after it. */
  queue: OpenFile[];
}

export function locate(files: LogFiles, cursor: Cursor | null): Route {
  const live = files.live();
  const hasCursor = (file: OpenFile) => cursor !== null && holds(file, cursor.offset, cursor.fingerprint);
  if (live && live.inode === cursor?.inode && hasCursor(live)) return { holder: live, queue: [live] };

  const copies = files.copies().filter((copy) => !live || !duplicates(copy, live));
  const all = live ? [...copies, live] : copies;
  const holders = all.filter(hasCursor);
  const holder = holders.find(({ inode }) => inode === cursor?.inode) ?? holders.at(-1);
  const later = holder
    ? all.slice(all.indexOf(holder) + 1)
    : all.filter((file) => file === live || file.modified >= (cursor?.modified ?? 0));
  const readable = later.filter((file) => file === live || files.isRotation(file));
  return { holder, queue: holder ? [holder, ...readable] : readable };
}

/** Halfway through a rotation, the log has been linked or copied but not yet replaced or truncated. */
function duplicates(copy: OpenFile, live: OpenFile): boolean {
  if (copy.inode === live.inode) return true;
  return copy.born > live.born && holds(live, copy.size, fingerprintOf(copy, copy.size));
}
