import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { errnoOf, Failure } from "@/server/errors";

/** Replaces a file that holds secrets. It is synchronous because the gateway client's callbacks are. */
export function storePrivately(file: string, value: object): void {
  const temporary = `${file}.${randomUUID()}.tmp`;
  try {
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    try {
      writeFileSync(temporary, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush: true });
      renameSync(temporary, file);
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch (cause) {
    throw new Failure("io", `${file} cannot be written (${errnoOf(cause)}).`, { cause });
  }
}
