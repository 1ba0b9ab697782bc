import type { Sighting } from "../sighting";
import type { Log } from "./batch";
import type { Place } from "./cursor";
import { readBytes, type OpenFile } from "./files";

/** About a thousand lines, which take a few tens of milliseconds to store. */
export const BATCH_BYTES = 128 * 1024;
export const MAX_LINE_BYTES = 1024 * 1024;

export interface Lines {
  sightings: Sighting[];
  unreadableLines: number[];
  /** The file's byte order mark says so, which is why its lines are unreadable. */
  isUtf16: boolean;
}

export const NO_LINES: Lines = { sightings: [], unreadableLines: [], isUtf16: false };

interface Reading {
  from: Place;
  end: number;
  /** The writer has gone on to another file, so a last line here will never be finished. */
  abandoned?: boolean;
}

/** A batch of lines, and the place after them. */
export function readLines(log: Log, file: OpenFile, { from, end, abandoned }: Reading) {
  const read = (most: number) => readBytes(file, from.offset, Math.min(most, end - from.offset));
  let bytes = read(BATCH_BYTES);
  let length = bytes.lastIndexOf("\n") + 1;
  if (bytes.length === BATCH_BYTES) {
    if (length > 0) length = beforeLastRun(bytes.subarray(0, length)) || length;
    else length = (bytes = read(MAX_LINE_BYTES + 1)).indexOf("\n") + 1;
  }

  const sightings: Sighting[] = [];
  const unreadableLines: number[] = [];
  const take = (parsed: ReturnType<Log["parse"]>, line: number) => {
    for (const item of parsed) {
      if (item === "unreadable") unreadableLines.push(line);
      else sightings.push(item);
    }
  };
  const advance = (by: number, lines: number, skipping = false): Lines & { place: Place } => ({
    sightings,
    unreadableLines,
    isUtf16: unreadableLines.length > 0 && ["fffe", "feff"].includes(readBytes(file, 0, 2).toString("hex")),
    place: { offset: from.offset + by, line: from.line + lines, skipping },
  });

  if (length > 0) {
    const lines = bytes.toString("utf8", 0, length - 1).split("\n");
    for (const [index, line] of lines.entries()) {
      if (index > 0 || !from.skipping) take(parseLine(log, line), from.line + index);
    }
    return advance(length, lines.length);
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

/**
 * Where the last line begins, or the run of identical lines that it ends. Those must share a batch: when a
 * log is read again, the second would pass for a repeat of the first.
 */
function beforeLastRun(lines: Buffer): number {
  const last = lines.subarray(lines.subarray(0, -1).lastIndexOf("\n") + 1);
  let start = lines.length - last.length;
  const beginsLine = (at: number) => at === 0 || lines[at - 1] === last.at(-1);
  while (beginsLine(start - last.length) && last.equals(lines.subarray(start - last.length, start))) {
    start -= last.length;
  }
  return start;
}

function parseLine(log: Log, line: string): ReturnType<Log["parse"]> {
  // A lone carriage return ends an entry too. Trimming takes off a byte order mark.
  if (line.includes("\r")) return line.split("\r").flatMap((entry) => parseLine(log, entry));
  const entry = line.trim();
  return entry ? log.parse(entry) : [];
}
