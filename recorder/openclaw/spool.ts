import fs from "node:fs";
import path from "node:path";

export interface SpoolLimits {
  fileBytes: number;
  /** Besides the file being written. */
  copies: number;
}

export const LIMITS: SpoolLimits = { fileBytes: 16 * 1024 * 1024, copies: 3 };
const NEWLINE = 0x0a;

function rotate(file: string, copies: number): void {
  for (let copy = copies; copy > 0; copy--) {
    const from = copy === 1 ? file : `${file}.${copy - 1}`;
    if (fs.existsSync(from)) fs.renameSync(from, `${file}.${copy}`);
  }
}

function endsMidLine(descriptor: number, size: number): boolean {
  const last = Buffer.alloc(1);
  return size > 0 && fs.readSync(descriptor, last, 0, 1, size - 1) === 1 && last[0] !== NEWLINE;
}

/**
 * Appends lines, and says how many of them arrived whole. The file is opened each time, so it may be deleted
 * or moved at any moment. Writes are synchronous, because the last one happens as the process exits.
 */
export function append(file: string, lines: string[], limits = LIMITS): { written: number; error?: unknown } {
  const bytes = Buffer.from(`${lines.join("\n")}\n`);
  let done = 0;
  try {
    const found = fs.statSync(file, { throwIfNoEntry: false });
    if (!found) fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    else if (found.size > 0 && found.size + bytes.length > limits.fileBytes) rotate(file, limits.copies);

    const descriptor = fs.openSync(file, "a+", 0o600);
    try {
      if (endsMidLine(descriptor, fs.fstatSync(descriptor).size)) fs.writeSync(descriptor, "\n");
      while (done < bytes.length) done += fs.writeSync(descriptor, bytes, done);
    } finally {
      fs.closeSync(descriptor);
    }
    return { written: lines.length };
  } catch (error) {
    return { written: bytes.subarray(0, done).filter((byte) => byte === NEWLINE).length, error };
  }
}
