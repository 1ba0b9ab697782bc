import { sql } from "kysely";
import type { Outcome, TimelineEvent, TimelinePage, TimelineQuery } from "@/lib/timeline";
import { Failure } from "@/server/errors";
import type { Store } from "./database";
import { entryColumns, foldForSearch, toEntry, toEvent } from "./rows";

const CHANGES_PER_BATCH = 500;

export interface LastRun {
  time: number;
  outcome: Outcome;
  event: string;
}

export function selectEntries({ db, target }: Store) {
  return db.selectFrom("events").select(entryColumns).where("target", "=", target);
}

export async function readRevision({ db }: Store): Promise<number> {
  return (await db.selectFrom("counter").select("revision").executeTakeFirstOrThrow()).revision;
}

export async function readPage(store: Store, query: TimelineQuery): Promise<TimelinePage> {
  // Read first: a feed that resumes from it may then repeat a row of this page, but cannot miss one.
  const revision = await readRevision(store);
  const search = foldForSearch(query.search?.trim() ?? "");

  let select = selectEntries(store).orderBy("time", "desc").orderBy("id", "desc");
  if (search) select = select.where(sql<boolean>`instr(search, ${search}) > 0`);
  if (query.errorsOnly) select = select.where("failed", "=", sql.lit(1));
  if (query.cursor) select = select.where(olderThan(query.cursor));

  const rows = await select.limit(query.limit + 1).execute();
  const entries = rows.slice(0, query.limit).map(toEntry);
  const last = rows.length > query.limit ? entries.at(-1) : undefined;
  return {
    events: entries.map(toEvent),
    nextCursor: last ? `${last.happening[0].time}:${last.id}` : null,
    revision,
  };
}

function olderThan(cursor: string) {
  const [, time, id] = /^(-?\d+):(\d+)$/.exec(cursor) ?? [];
  if (!time) throw new Failure("refused", "That cursor is not from this timeline. Start at the first page.");
  return sql<boolean>`(time, id) < (${Number(time)}, ${Number(id)})`;
}

export async function readEvent(store: Store, id: number): Promise<TimelineEvent | null> {
  const row = await selectEntries(store).where("id", "=", id).executeTakeFirst();
  return row ? toEvent(toEntry(row)) : null;
}

export async function readChanges(store: Store, revision: number): Promise<TimelineEvent[]> {
  const rows = await selectEntries(store)
    .where("revision", ">", revision)
    .orderBy("revision")
    .limit(CHANGES_PER_BATCH)
    .execute();
  return rows.map((row) => toEvent(toEntry(row)));
}

/** Hops through the index from one hook's name to the next, so the cost does not grow with history. */
export async function readLastRuns({ db, target }: Store): Promise<Map<string, LastRun>> {
  const observed = sql`runs indexed by runs_observed where target = ${target} and outcome <> 'expected'`;
  const { rows } = await sql<LastRun & { hook: string }>`
    with recursive hooks (name) as (
      select min(hook) from ${observed}
      union all
      select (select min(hook) from ${observed} and hook > name) from hooks where name is not null
    )
    select latest.hook, latest.time, latest.outcome, events.name as event
    from hooks
    cross join runs as latest on (latest.event, latest.position) = (
      select event, position from ${observed} and hook = hooks.name order by time desc, event desc limit 1
    )
    cross join events on events.id = latest.event
  `.execute(db);
  return new Map(rows.map(({ hook, ...run }) => [hook, run]));
}
