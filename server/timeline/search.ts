import { sql } from "kysely";
import { withRows } from "./bulk";
import type { Store } from "./database";
import type { EventRow } from "./schema";

// Each target has an FTS5 index of trigrams. It names the rows that may hold a word, and their text decides.

/** A row's key in the index is its block of time and then its id, so that hits come newest first. */
const BLOCK_MS = 4096;
const LAST_BLOCK = 2 ** 30 - 1;
const ID_BITS = 33n;

/** Longer lists cost more to intersect than they save in rows to check. */
const MAX_TRIGRAMS = 12;

/** A short word that begins more trigrams than this is common, and is found sooner without the index. */
const MAX_COMPLETIONS = 24;

/** Makes a text's last characters begin trigrams too. */
const PADDING = "\n\n";

const NOT_ASCII = /[^\0-\x7f]/gu;

const tableOf = (target: number) => `search_${target}`;

export function searchTable({ target }: Store) {
  return sql.table(tableOf(target));
}

const vocabularyOf = ({ target }: Store) => sql.table(`${tableOf(target)}_terms`);

export const ID_OF_HIT = sql.raw(`hits.rowid & ${2n ** ID_BITS - 1n}`);

export async function createSearchIndex(store: Store): Promise<void> {
  await sql`
    create virtual table if not exists ${searchTable(store)}
    using fts5 (text, content = '', columnsize = 0, detail = none, tokenize = 'trigram case_sensitive 1')
  `.execute(store.db);
  await sql`
    create virtual table if not exists ${vocabularyOf(store)} using fts5vocab (${searchTable(store)}, instance)
  `.execute(store.db);
}

/** The first and last keys of the block that a time is in. */
export function keysAround(time: number): { first: bigint; last: bigint } {
  const block = BigInt(Math.min(Math.max(Math.floor(time / BLOCK_MS), 0), LAST_BLOCK));
  return { first: block << ID_BITS, last: ((block + 1n) << ID_BITS) - 1n };
}

/** The times of the block that a time is in. */
export function timesAround(time: number): { from: number; to: number } {
  const block = Math.floor(time / BLOCK_MS);
  return {
    from: block <= 0 ? -Infinity : Math.min(block, LAST_BLOCK) * BLOCK_MS,
    to: block >= LAST_BLOCK ? Infinity : (Math.max(block, 0) + 1) * BLOCK_MS,
  };
}

type Indexed = Pick<EventRow, "id" | "time" | "search">;

/** In the order of their keys, since FTS5 starts a new segment whenever a key falls. */
function documents(rows: Indexed[]): [bigint, string][] {
  return rows
    .map(({ id, time, search }): [bigint, string] => {
      // A Korean or Chinese word may be shorter than a trigram, so each character is made into one.
      const tripled = [...new Set(search.match(NOT_ASCII))].map((character) => character.repeat(3));
      return [keysAround(time).first + BigInt(id), `${search}${tripled.join("")}${PADDING}`];
    })
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

/** One statement for all the rows, since FTS5 also starts a new segment at each. */
function asTable(rows: Indexed[]) {
  const list = JSON.stringify(documents(rows).map(([key, text]) => [String(key), text]));
  return sql`cast(value ->> 0 as integer), value ->> 1 from jsonb_each(${list})`;
}

export async function addToIndex(store: Store, rows: Indexed[]): Promise<void> {
  if (rows.length === 0) return;
  await sql`insert into ${searchTable(store)} (rowid, text) select ${asTable(rows)}`.execute(store.db);
}

/** The index keeps no text, so it must be given the very text that it was given before. */
export async function removeFromIndex(store: Store, rows: Indexed[]): Promise<void> {
  if (rows.length === 0) return;
  const table = searchTable(store);
  await sql`insert into ${table} (${table}, rowid, text) select 'delete', ${asTable(rows)}`.execute(store.db);
}

export function emptyIndex(store: Store): Promise<void> {
  const table = tableOf(store.target);
  return withRows(store, `insert into ${table} (${table}) VALUES`, [["delete-all"]]);
}

/** A little of the work of dropping what removed rows left in the index. False when there was none to do. */
export async function compactIndex(store: Store): Promise<boolean> {
  const table = searchTable(store);
  const changes = async () =>
    (await sql<{ total: number }>`select total_changes() as total`.execute(store.db)).rows[0]?.total ?? 0;
  const before = await changes();
  await sql`insert into ${table} (${table}, rank) values ('merge', -100)`.execute(store.db);
  return (await changes()) - before > 1;
}

const quoted = (trigram: string) => `"${trigram.replaceAll('"', '""')}"`;

/** The index's query for rows that may hold all the words. Empty if it cannot narrow them. */
export async function matchQuery(store: Store, words: string[]): Promise<string> {
  const trigrams = [...new Set(words.flatMap(trigramsOf))];
  const step = Math.ceil(trigrams.length / MAX_TRIGRAMS);
  const terms = trigrams.filter((_, index) => (trigrams.length - 1 - index) % step === 0).map(quoted);
  for (const word of words.filter((word) => trigramsOf(word).length === 0).slice(0, MAX_TRIGRAMS)) {
    const options = await completions(store, word);
    if (options) terms.push(`(${options.map(quoted).join(" OR ")})`);
  }
  return terms.join(" AND ");
}

/** None for one or two ASCII characters, since nearly every row has each of those. */
function trigramsOf(word: string): string[] {
  const characters = Array.from(word);
  if (characters.length < 3) return (word.match(NOT_ASCII) ?? []).map((character) => character.repeat(3));
  return characters.slice(2).map((_, index) => characters.slice(index, index + 3).join(""));
}

/** The indexed trigrams that begin with a short word, and one more so that there are some. Null if many. */
async function completions(store: Store, word: string): Promise<string[] | null> {
  const found = [`${word}${PADDING}`.slice(0, 3)];
  for (let least = word; found.length <= MAX_COMPLETIONS;) {
    const { rows } = await sql<{ term: string }>`
      select term from ${vocabularyOf(store)} where term >= ${least} limit 1
    `.execute(store.db);
    const term = rows[0]?.term;
    if (!term?.startsWith(word)) return found;
    found.push(term);
    least = `${term} `;
  }
  return null;
}
