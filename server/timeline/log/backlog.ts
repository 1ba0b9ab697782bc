// A reader that is far behind jumps to the end of the log, so that new lines show at once. What it passed
// over is the backlog, which it then reads in turn with the new lines.
import type { Cursor, Extent, Place, Stretch } from "./cursor";
import { fingerprintOf, holds, readBytes, type LogFiles, type OpenFile } from "./files";
import { BATCH_BYTES } from "./lines";

/** Less than this is read about as soon as it is passed over. */
export const FAR_BEHIND_BYTES = 1024 * 1024;

/** Its lines take a few tens of milliseconds to count. */
const STRETCH_BYTES = 32 * 1024 * 1024;

const NEWLINE = 0x0a;

/** The next stretch short of the file's last batch, and the place after it. Null if the end is near. */
export function passOver(file: OpenFile, from: Place): { stretch: Stretch; place: Place } | null {
  if (from.skipping || file.size - from.offset < FAR_BEHIND_BYTES) return null;
  const limit = Math.min(from.offset + STRETCH_BYTES, file.size - BATCH_BYTES);
  let { offset: end, line } = from;
  for (let start = from.offset; start < limit; start += BATCH_BYTES) {
    const bytes = readBytes(file, start, Math.min(BATCH_BYTES, limit - start));
    for (let next = 0; (next = bytes.indexOf(NEWLINE, next) + 1); line++) end = start + next;
  }
  if (end === from.offset) return null;
  const fingerprint = fingerprintOf(file, end);
  return {
    stretch: { offset: from.offset, line: from.line, skipping: false, end, fingerprint },
    place: { offset: end, line, skipping: false },
  };
}

export function holderOf(files: LogFiles, { end, fingerprint }: Extent): OpenFile | undefined {
  const live = files.live();
  if (live && holds(live, end, fingerprint)) return live;
  return files.copies().findLast((copy) => holds(copy, end, fingerprint));
}

export function bytesIn(backlog: Cursor["backlog"] = []): number {
  return backlog.reduce((sum, { offset, end }) => sum + end - offset, 0);
}
