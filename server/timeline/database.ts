import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";
import {
  CompiledQuery,
  Kysely,
  SqliteDialect,
  SqliteDriver,
  type DatabaseConnection,
  type SqliteDatabase,
  type SqliteStatement,
} from "kysely";
import { errnoOf, Failure, messageOf } from "@/server/errors";
import { causeOf, setAsideFiles } from "./damage";
import { migrations, type Tables } from "./schema";
import { isSegmentDue, packSegments } from "./segments";

const BUSY_TIMEOUT_MS = 10_000;

/** An 8 MB cache, and a checkpoint for each 16 MB written, after which the log shrinks to that again. */
const SETTINGS = `
  pragma synchronous = normal;
  pragma secure_delete = fast;
  pragma temp_store = memory;
  pragma cache_size = -8000;
  pragma wal_autocheckpoint = 4000;
  pragma journal_size_limit = 16777216;
`;

/** A history that replaces a damaged one counts from the seconds since then, far from any tab's place in the old. */
const EPOCH = Date.UTC(2026, 0);

export const historyFile = (dataDir: string) => join(dataDir, "history.sqlite");

/** One target's part of the database. */
export interface Store {
  db: Kysely<Tables>;
  target: number;
}

/** Runs work in a transaction. */
export type Write = <T>(work: (locked: Store) => Promise<T>) => Promise<T>;

let lastTurn: Promise<unknown> = Promise.resolve();

/** SQLite waits for a lock by blocking the thread, so two connections of one process must take turns. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => undefined);
  return turn;
}

export function transact<T>(store: Store, work: (locked: Store) => Promise<T>): Promise<T> {
  return inTurn(() => store.db.transaction().execute((db) => work({ ...store, db })));
}

export function openStore(file: string, targetName: string): Promise<Store> {
  return inTurn(() => open(file, targetName));
}

/** Lets the writes that were begun end first. */
export function closeStore({ db }: Store): Promise<void> {
  return inTurn(() => db.destroy());
}

async function open(file: string, targetName: string): Promise<Store> {
  let sqlite: DatabaseSyncInstance | undefined;
  try {
    createPrivately(file);
    sqlite = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS });
    migrate(sqlite, file);
    const db = connect(sqlite);
    const store = { db, target: await targetId(db, targetName) };
    // Only a history from before there were segments has any due.
    if (await isSegmentDue(store)) await db.transaction().execute((db) => packSegments({ ...store, db }));
    return store;
  } catch (cause) {
    // The driver would hold a failed migration's lock until its statements are collected.
    if (sqlite?.isTransaction) sqlite.exec("rollback");
    sqlite?.close();
    if (cause instanceof Failure) throw cause;
    throw new Failure("io", `The history in ${file} cannot be opened: ${causeOf(cause, file)}.`, { cause });
  }
}

/** SQLite gives its -wal and -shm files the mode of the database. */
function createPrivately(file: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    // Opening and closing a database that exists would drop this process's locks on it.
    writeFileSync(file, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if (errnoOf(error) !== "EEXIST") throw error;
  }
}

/** Kysely's migrator takes no lock on SQLite, and a console and the CLI may start at the same moment. */
function migrate(sqlite: DatabaseSyncInstance, file: string): void {
  const pending = () => {
    const version = versionOf(sqlite);
    if (version <= migrations.length) return migrations.slice(version);
    throw new Failure(
      "refused",
      `The history in ${file} was written by a newer release of Hookscope. ` +
        "Upgrade Hookscope, or set HOOKSCOPE_HOME to another folder.",
    );
  };
  const current = pending().length === 0;
  enterWal(sqlite, current);
  sqlite.exec(SETTINGS);
  if (current) return;
  sqlite.exec("begin immediate");
  const isReplacement = versionOf(sqlite) === 0 && setAsideFiles(file).length > 0;
  for (const step of pending()) sqlite.exec(typeof step === "string" ? step : step(sqlite));
  if (isReplacement) sqlite.exec(`update counter set revision = max(0, unixepoch() - ${EPOCH / 1000})`);
  sqlite.exec(`pragma user_version = ${migrations.length}; commit`);
}

function versionOf(sqlite: DatabaseSyncInstance): number {
  return (sqlite.prepare("pragma user_version").get() as { user_version: number }).user_version;
}

/** When two processes switch a new file to WAL at once, SQLite fails one of them without waiting. */
function enterWal(sqlite: DatabaseSyncInstance, migrated: boolean): void {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      // Only a file that is still empty can be set to give back its free pages.
      if (!migrated) sqlite.exec("pragma auto_vacuum = incremental");
      sqlite.exec("pragma journal_mode = wal");
      return;
    } catch (error) {
      if (!messageOf(error).includes("database is locked") || Date.now() > deadline) throw error;
    }
  }
}

class LockingDriver extends SqliteDriver {
  constructor(
    database: SqliteDatabase,
    private readonly sqlite: DatabaseSyncInstance,
  ) {
    super({ database });
  }

  /** A transaction that reads and then writes must lock at once, or it fails when another process writes. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
    const { rows } = await connection.executeQuery<{ user_version: number }>(
      CompiledQuery.raw("pragma user_version"),
    );
    if (rows[0]?.user_version === migrations.length) return;
    await this.rollbackTransaction(connection);
    throw new Error("a newer release of Hookscope has upgraded it. Stop this one, and start that");
  }

  /** On a full disk SQLite rolls back by itself. Asking it to again would fail, and hide the cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (this.sqlite.isTransaction) await super.rollbackTransaction(connection);
  }
}

function connect(sqlite: DatabaseSyncInstance): Kysely<Tables> {
  // Never emptied, so a query's text must not vary with its data.
  const statements = new Map<string, SqliteStatement>();
  const database: SqliteDatabase = {
    prepare(sql) {
      const statement = statements.get(sql) ?? prepare(sqlite, sql);
      statements.set(sql, statement);
      return statement;
    },
    close() {
      try {
        // The driver lets go of the file only when its statements are collected, so SQLite would not do this.
        sqlite.exec("pragma wal_checkpoint(passive)");
      } catch {
        // On a full disk, or with a damaged file, the log stays for whoever opens it next.
      }
      sqlite.close();
    },
  };
  const dialect = new SqliteDialect({ database });
  dialect.createDriver = () => new LockingDriver(database, sqlite);
  return new Kysely({ dialect });
}

function prepare(sqlite: DatabaseSyncInstance, sql: string): SqliteStatement {
  const statement = sqlite.prepare(sql);
  return {
    reader: statement.columns().length > 0,
    all: (parameters) => statement.all(...parameters) as unknown[],
    run: (parameters) => statement.run(...parameters),
    iterate: (parameters) => statement.iterate(...parameters),
  };
}

async function targetId(db: Kysely<Tables>, name: string): Promise<number> {
  const find = db.selectFrom("targets").select("id").where("name", "=", name);
  const known = await find.executeTakeFirst();
  if (known) return known.id;
  await db.insertInto("targets").orIgnore().values({ name }).execute();
  return (await find.executeTakeFirstOrThrow()).id;
}
