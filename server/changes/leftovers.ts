import { randomUUID } from "node:crypto";
import { lstat, readdir, rm } from "node:fs/promises";
import path from "node:path";

const TEMPORARY = /^\.hookscope-[\da-f-]{36}\.tmp$/;
/** A younger one may be another process's write in progress. */
const ABANDONED_MS = 60_000;

/** Where a file or folder is put together, before one rename gives it its place. */
export const temporaryBeside = (file: string) =>
  path.join(path.dirname(file), `.hookscope-${randomUUID()}.tmp`);

/** Removes the temporaries that a kill left in a folder. It never fails, as no change depends on it. */
export async function removeLeftovers(dir: string): Promise<void> {
  const names = await readdir(dir).catch(() => []);
  await Promise.allSettled(
    names
      .filter((name) => TEMPORARY.test(name))
      .map(async (name) => {
        const file = path.join(dir, name);
        if (Date.now() - (await lstat(file)).mtimeMs > ABANDONED_MS) await rm(file, { recursive: true });
      }),
  );
}
