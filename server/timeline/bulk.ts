import { CompiledQuery, sql, type SqlBool } from "kysely";
import type { Store } from "./database";

/** Statements are kept by their text, so only these few lengths are used. */
const CHUNKS = [64, 8, 1];

/**
 * Runs a statement whose `VALUES` stands for the rows. Building a query for each row would take several
 * times as long as running it.
 */
export async function withRows({ db }: Store, statement: string, rows: unknown[][]): Promise<void> {
  const tuple = `(${rows[0]?.map(() => "?").join() ?? ""})`;
  let done = 0;
  for (const size of CHUNKS) {
    if (rows.length - done < size) continue;
    const text = statement.replace("VALUES", `values ${Array<string>(size).fill(tuple).join()}`);
    for (; rows.length - done >= size; done += size) {
      const parameters = ([] as unknown[]).concat(...rows.slice(done, done + size));
      await db.executeQuery(CompiledQuery.raw(text, parameters));
    }
  }
}

/**
 * Every row must list its keys in one order. `or fail` leaves undoing to the transaction, which spares SQLite
 * a copy of each page for each statement.
 */
export function insertAll(store: Store, table: string, rows: object[], onConflict = ""): Promise<void> {
  const columns = Object.keys(rows[0] ?? {}).join();
  return withRows(
    store,
    `insert or fail into ${table} (${columns}) VALUES ${onConflict}`,
    rows.map(Object.values),
  );
}

/** `in`, with one statement for lists of every length. */
export function among(column: string, values: readonly (string | number)[]) {
  return sql<SqlBool>`${sql.ref(column)} in (select value from json_each(${JSON.stringify(values)}))`;
}
