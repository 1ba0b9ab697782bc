import { sql, type RawBuilder, type SqlBool } from "kysely";
import { searchWords } from "@/lib/event-filter";
import type { TimelineFilter } from "@/lib/timeline";
import { among } from "./bulk";
import type { Store } from "./database";

// `matchesFilter` in lib/event-filter.ts must decide as this does.

export const EARLIEST = Number.MIN_SAFE_INTEGER;
export const LATEST = Number.MAX_SAFE_INTEGER;

/** A filter, made ready for the indexes. Its time range is given apart, since readers narrow it. */
export interface Selection {
  /** Null where every shape will do. */
  shapes: number[] | null;
  sessions: string[];
  words: string[];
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
  return { shapes: shapes?.map(({ id }) => id) ?? null, sessions, words: searchWords(filter.search) };
}

/** The condition that a row of `events` is selected, and has `from <= time < to`. */
export function meets({ shapes, sessions, words }: Selection, from: number, to: number) {
  return allOf([
    sql`time >= ${from} and time < ${to}`,
    shapes && among("shape", shapes),
    sessions.length > 0 && among("session_key", sessions),
    words.length > 0 && sql`instr(search, ${words[0]})`,
    words.length > 1 &&
      sql`not exists (select 1 from json_each(${JSON.stringify(words)}) where not instr(search, value))`,
  ]);
}
