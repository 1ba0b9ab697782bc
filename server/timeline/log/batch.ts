import type { Sighting } from "../sighting";
import { fingerprintOf, LogFiles, readBytes, type OpenFile } from "./files";

/** A few hundred lines, which take a few tens of milliseconds to store. */
const BATCH_BYTES = 64 * 1024;
export const MAX_LINE_BYTES = 1024 * 1024;

export interface Log {
  path: string;
  source: string;
  /** What a line holds; nothing if it is of no interest. Half a line must come out as unreadable. */
  parse(line: string): (Sighting | "unreadable")[];
}

/** How far a log has been read. Stored as JSON in this shape: add optional fields only. */
export interface Cursor {
  inode: string;
  /** Never 0, where there would be nothing to know the file by. */
  offset: number;
  fingerprint: string;
  modified: number;
  /** The number of the line that `offset` is in. */
  line: number;
  /** The offset is inside a line too long to read. */
  skipping: boolean;
  /** The time of the newest sighting so far. */
  newest: number;
  /** The place in the log was lost, so sightings up to this time may be stored already. */
  recheckUntil: number | null;
}

export interface Batch {
  /** The log itself, or a rotated copy. */
  file: string;
  sightings: Sighting[];
  unreadableLines: number[];
  recheckUntil: number | null;
  cursor: Cursor;
}

type Place = Pick<Cursor, "offset" | "line" | "skipping">;

const START: Place = { offset: 0, line: 1, skipping: false };

/** The next lines after the cursor, wherever rotation has put them, or null if there are none yet. */
export function readBatch(log: Log, cursor: Cursor | null): Batch | null {
  const files = new LogFiles(log.path);
  try {
    const live = files.live();
    const { holder, later } = locate(files, live, cursor);
    const queue = holder ? [holder, ...later] : later;
    const recheckUntil = (holder ? cursor?.recheckUntil : cursor?.newest) ?? null;

    for (const [index, file] of queue.entries()) {
      const from = cursor && file === holder ? cursor : START;
      const abandoned = queue.slice(index + 1).some(({ size }) => size > 0);
      const { place, ...found } = readLines(log, file, from, abandoned);
      if (place.offset === from.offset) continue;
      const caughtUp = file === live && place.offset >= file.size;
      return {
        ...found,
        file: file.path,
        recheckUntil,
        cursor: {
          ...place,
          inode: file.inode,
          fingerprint: fingerprintOf(file, place.offset),
          modified: file.modified,
          newest: Math.max(cursor?.newest ?? 0, ...found.sightings.map(({ time }) => time)),
          recheckUntil: caughtUp ? null : recheckUntil,
        },
      };
    }
    return null;
  } finally {
    files.close();
  }
}

/** Finds the file that the cursor is in, if it still exists, and those that were written after it. */
function locate(
  files: LogFiles,
  live: OpenFile | null,
  cursor: Cursor | null,
): { holder?: OpenFile; later: OpenFile[] } {
  const holds = (file: OpenFile) =>
    cursor !== null &&
    file.size >= cursor.offset &&
    fingerprintOf(file, cursor.offset) === cursor.fingerprint;
  if (live && live.inode === cursor?.inode && holds(live)) return { holder: live, later: [] };

  // The live file is among the copies too if it has been rotated since it was opened.
  const all = [...files.copies().filter(({ inode }) => inode !== live?.inode), ...(live ? [live] : [])];
  const holders = all.filter(holds);
  const holder = holders.find(({ inode }) => inode === cursor?.inode) ?? holders.at(-1);
  const later = holder
    ? all.slice(all.indexOf(holder) + 1)
    : all.filter((file) => file === live || file.modified >= (cursor?.modified ?? 0));
  return { holder, later: later.filter((file) => file === live || files.isRotation(file)) };
}

/** `abandoned`: the writer has gone on to another file, so a last line here will never be finished. */
function readLines(log: Log, file: OpenFile, from: Place, abandoned: boolean) {
  let bytes = readBytes(file, from.offset, BATCH_BYTES);
  let end = bytes.lastIndexOf("\n") + 1;
  if (end === 0 && bytes.length === BATCH_BYTES) {
    bytes = readBytes(file, from.offset, MAX_LINE_BYTES + 1);
    end = bytes.indexOf("\n") + 1;
  }

  const sightings: Sighting[] = [];
  const unreadableLines: number[] = [];
  const take = (parsed: ReturnType<Log["parse"]>, line: number) => {
    for (const item of parsed) {
      if (item === "unreadable") unreadableLines.push(line);
      else sightings.push(item);
    }
  };
  const advance = (length: number, lines: number, skipping = false) => ({
    sightings,
    unreadableLines,
    place: { offset: from.offset + length, line: from.line + lines, skipping },
  });

  if (end > 0) {
    const lines = bytes.toString("utf8", 0, end - 1).split("\n");
    for (const [index, line] of lines.entries()) {
      if (index > 0 || !from.skipping) take(parseLine(log, line), from.line + index);
    }
    return advance(end, lines.length);
  }
  if (from.skipping || bytes.length > MAX_LINE_BYTES) {
    if (!from.skipping) unreadableLines.push(from.line);
    return advance(bytes.length, 0, true);
  }
  const unfinished = parseLine(log, bytes.toString("utf8"));
  if (unfinished.includes("unreadable") && !abandoned) return advance(0, 0);
  take(unfinished, from.line);
  return advance(bytes.length, 0);
}

function parseLine(log: Log, line: string): ReturnType<Log["parse"]> {
  // A lone carriage return ends an entry too. Trimming takes off a byte order mark.
  const entries = line.split("\r").map((entry) => entry.trim());
  return entries.filter(Boolean).flatMap((entry) => log.parse(entry));
}
