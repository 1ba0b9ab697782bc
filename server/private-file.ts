import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

/** Replaces one of Hookscope's own files in one step. Only its owner can read it. */
export function writePrivately(file: string, data: string | Buffer, { flush }: { flush: boolean }): void {
  const temporary = `${file}.${randomUUID()}.tmp`;
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(temporary, data, { mode: 0o600, flush });
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}
