import { messageOf } from "@/server/errors";
import type { Store, Write } from "../database";
import { addSightings, withoutRepeats } from "../merge";
import { readTarget } from "../queries";
import { bytesIn } from "./backlog";
import { readBacklog, readNewLines, type Batch, type Log } from "./batch";
import type { Cursor } from "./cursor";
import { withFiles } from "./files";
import { noteGap, noteSkippedLines, noteUnreadableLog } from "./notices";

/** Stores a log's next new lines, and some of its backlog. Returns how many bytes are left, or null if it found nothing. */
export async function importBatch(store: Store, write: Write, log: Log): Promise<number | null> {
  /** Stores lines and the cursor after them, both or neither. */
  async function take(read: typeof readNewLines): Promise<Batch | null> {
    const state = await readCursor(store, log);
    let batch: Batch | null;
    try {
      batch = withFiles(log.path, (files) => read(log, files, state ? (JSON.parse(state) as Cursor) : null));
    } catch (error) {
      await write((locked) => noteUnreadableLog(locked, log, messageOf(error)));
      return null;
    }
    if (!batch) return null;
    await write(async (locked) => {
      // If the cursor has moved, another process stored these lines first.
      if ((await readCursor(locked, log)) === state) await storeBatch(locked, log, batch);
    });
    return batch;
  }

  const fresh = await take(readNewLines);
  const last = (await take(readBacklog)) ?? fresh;
  return last && (fresh?.ahead ?? 0) + bytesIn(last.cursor.backlog);
}

async function readCursor({ db, target }: Store, { path }: Log): Promise<string | null> {
  const row = await db
    .selectFrom("cursors")
    .select("state")
    .where("target", "=", target)
    .where("path", "=", path)
    .executeTakeFirst();
  return row?.state ?? null;
}

async function storeBatch(store: Store, log: Log, batch: Batch): Promise<void> {
  const until = batch.recheckUntil ?? -Infinity;
  const forgotten = (await readTarget(store)).forgotten_until ?? -Infinity;
  const doubtful = batch.sightings.filter(({ time }) => time <= until && time > forgotten);
  const fresh = batch.sightings.filter(({ time }) => time > until);
  await addSightings(store, [...(await withoutRepeats(store, doubtful)), ...fresh]);
  await noteSkippedLines(store, log, batch);
  if (batch.gap) await noteGap(store, log, batch.gap);
  await store.db
    .replaceInto("cursors")
    .values({ target: store.target, path: log.path, state: JSON.stringify(batch.cursor) })
    .execute();
}
