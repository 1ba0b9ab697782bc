import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import { DEFAULT_RETENTION, retention, type HistoryUsage, type Retention } from "@/lib/retention";
import { explained, replaceFile } from "@/server/changes/write";
import { Failure } from "@/server/errors";
import { readText, stat } from "@/server/files";
import { inTurn, type Store, type Write } from "./database";
import { readTarget, selectShapes } from "./queries";
import { advanceRevision, remove } from "./save";
import { repackSegment } from "./segments";
import { endOverdueRuns } from "./unfinished";

const DAY_MS = 24 * 60 * 60 * 1000;
const MEGABYTE = 1_000_000;
const ROWS_PER_STEP = 250;

/** Pruning for size goes this far under the limit, so that it is not needed again at once. */
const FILL = 0.9;

export interface History {
  file: string;
  store: Store;
  write: Write;
  isClosing: () => boolean;
}

type Doomed = { id: number; target: number; time: number }[];

const limitsFile = (file: string) => join(dirname(file), "retention.json");

/** Null if the file is damaged. The defaults could then delete what its owner meant to keep. */
function readLimits(file: string): Retention | null {
  if (!stat(limitsFile(file))) return DEFAULT_RETENTION;
  try {
    return retention.parse(JSON.parse(readText(limitsFile(file))?.trim() ?? ""));
  } catch {
    return null;
  }
}

const invalidLimits = (file: string) =>
  `${limitsFile(file)} does not hold valid limits. Save the limits again in Settings. Nothing is deleted until then.`;

export const limitsFault = (file: string) => (readLimits(file) ? null : invalidLimits(file));

export async function readUsage({ file, store }: History): Promise<HistoryUsage> {
  const { events, oldestTime } = await selectShapes(store)
    .select(sql<number>`total(count)`.as("events"))
    .select(
      sql<number | null>`(select min(time) from events where target = ${store.target})`.as("oldestTime"),
    )
    .executeTakeFirstOrThrow();
  const bytes = await usedBytes(store);
  return { file, events, bytes, oldestTime, retention: readLimits(file) ?? DEFAULT_RETENTION };
}

export async function setRetention(history: History, limits: Retention): Promise<void> {
  const { store, write } = history;
  const file = limitsFile(history.file);
  const before = readLimits(history.file) ?? DEFAULT_RETENTION;
  await explained(file, replaceFile(file, `${JSON.stringify(limits, null, 2)}\n`));
  // Whoever shortens the limit means the events that are older, however lately they were read.
  if (limits.days < before.days) {
    const cutoff = Date.now() - limits.days * DAY_MS;
    await forget(history, async (locked) =>
      (await oldest(locked, "time")).filter(({ time }) => time < cutoff),
    );
  }
  await prune(history);
  await write(async ({ db }) => {
    const revision = await advanceRevision({ ...store, db }, 1);
    await db.updateTable("targets").set({ reset_at: revision }).execute();
  });
}

/** Keeps the whole file, with all its targets, within the limits. Age counts from when a row was stored. */
export async function prune(history: History): Promise<void> {
  const { file, store, write } = history;
  await write(endOverdueRuns);
  const limits = readLimits(file);
  if (!limits) throw new Failure("refused", invalidLimits(file));
  const cutoff = Date.now() - limits.days * DAY_MS;
  await forget(history, async (locked) =>
    (await oldest(locked, "revision")).filter(({ stored }) => stored < cutoff),
  );
  await inSteps(history, repackSegment);

  const limit = limits.megabytes * MEGABYTE;
  for (let bytes; !history.isClosing() && (bytes = await usedBytes(store)) > limit;) {
    const { rows } = await store.db
      .selectFrom("shapes")
      .select(sql<number>`total(count)`.as("rows"))
      .executeTakeFirstOrThrow();
    if (rows === 0) break;
    // Rows differ in size, so the bytes in use are watched too.
    let excess = Math.ceil(rows * (1 - (FILL * limit) / bytes));
    await forget(history, async (locked) => {
      if ((await usedBytes(locked)) <= FILL * limit) return [];
      const doomed = (await oldest(locked, "time")).slice(0, excess);
      excess -= doomed.length;
      return doomed;
    });
    await inSteps(history, repackSegment);
  }
  await giveBackSpace(history);
}

/** Leaves the cursors, so that the logs are not read again. */
export async function clear({ store, write }: History): Promise<void> {
  await write(async (locked) => {
    const { db, target } = locked;
    const newest = db
      .selectFrom("events")
      .select("time")
      .where("target", "=", target)
      .orderBy("time", "desc");
    await noteForgotten(locked, (await newest.limit(1).executeTakeFirst())?.time);
    const isShared = (await targetsOf(locked)).length > 1;
    for (const table of ["events", "shapes", "segments", "runs", "latest", "marks", "aliases"] as const) {
      // With no condition, SQLite drops whole pages instead of visiting each row.
      await (isShared ? db.deleteFrom(table).where("target", "=", target) : db.deleteFrom(table)).execute();
    }
    const revision = await advanceRevision(locked, 1);
    await db.updateTable("targets").set({ reset_at: revision }).where("id", "=", target).execute();
  });
  // Deleted text stays in free pages and in the write-ahead log until both are rewritten.
  await inTurn(() => sql`vacuum`.execute(store.db));
  if (await emptyLog(store)) return;
  throw new Failure(
    "conflict",
    "The history is cleared, but another process holds a copy open. Clear it again.",
  );
}

async function targetsOf({ db }: Store): Promise<number[]> {
  return (await db.selectFrom("targets").select("id").execute()).map(({ id }) => id);
}

async function oldest(store: Store, by: "time" | "revision") {
  const rows = [];
  for (const target of await targetsOf(store)) {
    const own = store.db.selectFrom("events").where("target", "=", target).orderBy(by).limit(ROWS_PER_STEP);
    rows.push(...(await own.select(["id", "target", "time", "revision", "stored"]).execute()));
  }
  return rows.sort((a, b) => a[by] - b[by]).slice(0, ROWS_PER_STEP);
}

/** One short transaction after another, with other work let in between, until a step finds nothing to do. */
async function inSteps({ write, isClosing }: History, step: (locked: Store) => Promise<boolean>) {
  while (!isClosing() && (await write(step))) await setImmediate();
}

function forget(history: History, next: (locked: Store) => Promise<Doomed>): Promise<void> {
  return inSteps(history, async (locked) => {
    const doomed = await next(locked);
    for (const target of new Set(doomed.map((row) => row.target))) {
      const own = doomed.filter((row) => row.target === target);
      const until = Math.max(...own.map(({ time }) => time));
      await remove(
        { ...locked, target },
        own.map(({ id }) => id),
      );
      await noteForgotten({ ...locked, target }, until);
      await sql`
        delete from latest where target = ${target} and kind = 'session' and time <= ${until}
        and not exists (
          select 1 from events where target = ${target} and time = latest.time and session_key = latest.name
        )
      `.execute(locked.db);
    }
    return doomed.length > 0;
  });
}

async function noteForgotten(store: Store, time: number | undefined): Promise<void> {
  if (time === undefined) return;
  const until = Math.max(time, (await readTarget(store)).forgotten_until ?? time);
  await store.db
    .updateTable("targets")
    .set({ forgotten_until: until })
    .where("id", "=", store.target)
    .execute();
}

async function readNumber({ db }: Store, query: string): Promise<number> {
  const { rows } = await sql.raw<Record<string, number>>(query).execute(db);
  return Object.values(rows[0] ?? {})[0] ?? 0;
}

function usedBytes(store: Store): Promise<number> {
  const pragmas = "pragma_page_count, pragma_freelist_count, pragma_page_size";
  return readNumber(store, `select (page_count - freelist_count) * page_size from ${pragmas}`);
}

async function giveBackSpace(history: History): Promise<void> {
  const freePages = (store: Store) => readNumber(store, "pragma freelist_count");
  if (history.isClosing() || (await freePages(history.store)) === 0) return;
  await inSteps(history, async (locked) => {
    const before = await freePages(locked);
    // The driver steps this statement once, which frees one page.
    for (let page = 0; page < Math.min(before, 500); page++)
      await readNumber(locked, "pragma incremental_vacuum(1)");
    return (await freePages(locked)) < before;
  });
  if (!history.isClosing()) await emptyLog(history.store);
}

/** False if another process was reading from it all the while. */
async function emptyLog(store: Store): Promise<boolean> {
  return (await inTurn(() => readNumber(store, "pragma wal_checkpoint(truncate)"))) === 0;
}
