import type { Sighting } from "../sighting";
import { bytesIn, holderOf, passOver } from "./backlog";
import { locate, START, type Cursor, type Place, type Stretch } from "./cursor";
import { fingerprintOf, type LogFiles, type OpenFile } from "./files";
import { archiveBetween, extentsOf, findLoss, type Gap } from "./gaps";
import { NO_LINES, readLines, type Lines } from "./lines";

export interface Log {
  path: string;
  source: string;
  /** Its lines give the same rows in any order, so new ones need not wait for a backlog. */
  anyOrder?: boolean;
  /** What a line holds; nothing if it is of no interest. Half a line must come out as unreadable. */
  parse(line: string): (Sighting | "unreadable")[];
}

export interface Batch extends Lines {
  /** The log itself, or a rotated copy. */
  file: string;
  gap?: Gap;
  recheckUntil: number | null;
  cursor: Cursor;
  /** How many bytes are still to be read after the cursor's own place. */
  ahead: number;
}

/** The next lines after the cursor, wherever rotation has put them, or null if there are none yet. */
export function readNewLines(log: Log, files: LogFiles, cursor: Cursor | null): Batch | null {
  const { holder, queue } = locate(files, cursor);
  const loss = cursor && findLoss(files, cursor, { holder, queue });
  if (loss) return { ...NO_LINES, ...loss, file: log.path, recheckUntil: null, ahead: 0 };
  const backlog = cursor?.backlog ?? [];
  // With the place lost, or found only in a backup, lines that are stored already may come again.
  const mayRepeat = !holder || (holder !== files.live() && !files.isRotation(holder));
  // A repeat is known by its row, so the lines that were passed over must be stored first.
  if (mayRepeat && backlog.some((stretch) => holderOf(files, stretch))) return null;
  const recheckUntil = (mayRepeat ? cursor?.newest : cursor?.recheckUntil) ?? null;

  for (const [index, file] of queue.entries()) {
    const from = cursor && file === holder ? cursor : START;
    const later = queue.slice(index + 1);
    const laterBytes = later.reduce((sum, { size }) => sum + size, 0);
    const passed = log.anyOrder && recheckUntil === null ? passOver(file, from) : null;
    const { place, ...lines } = passed
      ? { ...NO_LINES, place: passed.place }
      : readLines(log, file, { from, end: file.size, abandoned: laterBytes > 0 });
    if (place.offset === from.offset) continue;
    const caughtUp = file === files.live() && place.offset === file.size;
    return {
      ...lines,
      file: file.path,
      gap: holder && holder !== file ? archiveBetween(files, holder, file) : undefined,
      recheckUntil,
      ahead: file.size - place.offset + laterBytes,
      cursor: {
        ...markAt(file, place),
        newest: newestOf(cursor, lines),
        recheckUntil: caughtUp ? null : recheckUntil,
        backlog: [...(holder ? backlog : []), ...(passed ? [passed.stretch] : [])],
        awaited: extentsOf(later),
      },
    };
  }
  return null;
}

/** The oldest lines that were passed over and are still on disk, or null if there are none. */
export function readBacklog(log: Log, files: LogFiles, cursor: Cursor | null): Batch | null {
  if (!cursor?.backlog?.length) return null;
  const batch = (file: string, lines: Lines, backlog: Stretch[]): Batch => ({
    ...lines,
    file,
    recheckUntil: null,
    ahead: 0,
    cursor: { ...cursor, newest: newestOf(cursor, lines), backlog },
  });

  for (const [index, stretch] of cursor.backlog.entries()) {
    const file = holderOf(files, stretch);
    if (!file) continue;
    const { place, ...lines } = readLines(log, file, { from: stretch, end: stretch.end });
    const left = place.offset < stretch.end ? [{ ...stretch, ...place }] : [];
    return batch(file.path, lines, cursor.backlog.toSpliced(index, 1, ...left));
  }
  // If the cursor's own place has gone too, reading new lines tells of it all in one notice.
  if (!locate(files, cursor).holder) return null;
  return { ...batch(log.path, NO_LINES, []), gap: { cause: "gone", unreadBytes: bytesIn(cursor.backlog) } };
}

function markAt(file: OpenFile, place: Place) {
  const { inode, modified, size } = file;
  return { ...place, inode, modified, size, fingerprint: fingerprintOf(file, place.offset) };
}

function newestOf(cursor: Cursor | null, { sightings }: Lines): number {
  return sightings.reduce((newest, { time }) => Math.max(newest, time), cursor?.newest ?? 0);
}
