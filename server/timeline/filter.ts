import { sql, type RawBuilder, type SqlBool } from "kysely";
import { searchWords } from "@/lib/event-filter";
import type { TimelineFilter } from "@/lib/timeline";
import { among } from "./bulk";
import type { Store } from "./database";
import { ID_OF_HIT, keysAround, matchQuery, searchTable } from "./search";

// `matchesFilter` in lib/event-filter.ts must decide as this does.

export const EARLIEST = Number.MIN_SAFE_INTEGER;
export const LATEST = Number.MAX_SAFE_INTEGER;

/** Counting stops here when two ways to find rows are compared. */
const MANY_ROWS = 20_000;

/** A filter, made ready for the indexes. Its time range is given apart, since readers narrow it. */
export interface Selection {
  /** Null where every shape will do. */
  shapes: number[] | null;
  sessions: string[];
  words: string[];
  /** The search index's query, if the rows are to be found through it. */
  match: string;
  /** Whether no index narrows a search to few rows. */
  isBroad: boolean;
}

function allOf(conditions: (RawBuilder<SqlBool> | false | null)[]) {
  const set = conditions.filter((condition) => condition !== false && condition !== null);
  return set.length > 0 ? sql<SqlBool>`${sql.join(set, sql` and `)}` : null;
}

export async function select(store: Store, filter: TimelineFilter): Promise<Selection> {
  const { db, target } = store;
  const {
    kinds = [],
    events = [],
    agents = [],
    channels = [],
    hooks = [],
    outcomes = [],
    sessions = [],
  } = filter;
  const run = allOf([
    hooks.length > 0 && among("hook", hooks),
    outcomes.length > 0 && among("outcome", outcomes),
  ]);
  const eachRun = sql`select value ->> 0 as hook, value ->> 1 as outcome from jsonb_each(shapes.runs)`;
  const shape = allOf([
    filter.errorsOnly === true && sql`failed`,
    kinds.length > 0 && among("kind", kinds),
    events.length > 0 && sql`(${among("name", events)} or ${among("family", events)})`,
    agents.length > 0 && among("agent", agents),
    channels.length > 0 && among("channel", channels),
    run && sql`exists (select 1 from (${eachRun}) where ${run})`,
  ]);
  const shapes =
    shape && (await db.selectFrom("shapes").select("id").where("target", "=", target).where(shape).execute());
  const words = searchWords(filter.search);
  const selection = {
    shapes: shapes?.map(({ id }) => id) ?? null,
    sessions,
    words,
    match: "",
    isBroad: false,
  };
  const match = await matchQuery(store, words);
  if (!match) return { ...selection, isBroad: words.length > 0 };
  const { hits, others } = await countCandidates(store, match, selection, filter);
  return { ...selection, match: hits <= others ? match : "", isBroad: Math.min(hits, others) >= MANY_ROWS };
}

/** How many rows the search index names, and how many the rest of the filter does. */
async function countCandidates(store: Store, match: string, rest: Selection, filter: TimelineFilter) {
  const count = (rows: RawBuilder<unknown>) =>
    sql`(select count(*) from (select 1 ${rows} limit ${MANY_ROWS}))`;
  const others = selected(store, { ...rest, words: [] }, filter.from ?? EARLIEST, filter.to ?? LATEST);
  const { rows } = await sql<{ hits: number; others: number }>`
    select ${count(sql`from ${searchTable(store)}(${match})`)} as hits, ${count(others)} as others
  `.execute(store.db);
  return { hits: 0, others: 0, ...rows[0] };
}

/** `from … where …` for the selected `events` with `from <= time < to`, through the index that suits. */
export function selected(store: Store, selection: Selection, from: number, to: number) {
  const { shapes, sessions, words, match } = selection;
  const rest = allOf([
    sql`time >= ${from} and time < ${to}`,
    shapes && among("shape", shapes),
    sessions.length > 0 && among("session_key", sessions),
    words.length === 1 && sql`instr(search, ${words[0]})`,
    words.length > 1 &&
      sql`not exists (select 1 from json_each(${JSON.stringify(words)}) where not instr(search, value))`,
  ]);
  if (match) {
    return sql`
      from ${searchTable(store)}(${match}) as hits cross join events not indexed on events.id = ${ID_OF_HIT}
      where hits.rowid between ${keysAround(from).first} and ${keysAround(to).last} and ${rest}`;
  }
  if (shapes && sessions.length === 0) return sql`from events indexed by events_by_shape where ${rest}`;
  const index = sql.id(sessions.length > 0 ? "events_by_session" : "events_by_time");
  return sql`from events indexed by ${index} where target = ${store.target} and ${rest}`;
}
