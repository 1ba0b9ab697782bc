import { messageOf } from "@/server/errors";
import type { Store, Write } from "../database";
import { addSightings, withoutRepeats } from "../merge";
import { readTarget } from "../queries";
import { readBatch, type Batch, type Cursor, type Log } from "./batch";
import { noteSkippedLines, noteUnreadableLog } from "./notices";

/** Stores the log's next lines and the cursor after them, both or neither. False if there were none. */
export async function importBatch(store: Store, write: Write, log: Log): Promise<boolean> {
  const state = await readCursor(store, log);
  let batch: Batch | null;
  try {
    batch = readBatch(log, state === null ? null : (JSON.parse(state) as Cursor));
  } catch (error) {
    await write((locked) => noteUnreadableLog(locked, log, messageOf(error)));
    return false;
  }
  if (!batch) return false;

  await write(async (locked) => {
    // If the cursor has moved, another process stored these lines first.
    if ((await readCursor(locked, log)) === state) await storeBatch(locked, log, batch);
  });
  return true;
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
  await store.db
    .replaceInto("cursors")
    .values({ target: store.target, path: log.path, state: JSON.stringify(batch.cursor) })
    .execute();
}
