import { sql } from "kysely";
import type { EventCount, LatestTraced } from "@/lib/runs";
import type { Facets, Outcome } from "@/lib/timeline";
import type { Store } from "./database";
import { selectShapes } from "./queries";

// What the whole history holds, read from its shapes, so that the cost does not grow with its length.

export const MAX_SESSIONS = 200;

const lastTime = sql<number>`(select max(time) from events where shape = shapes.id)`;

const hooksOf = (runs: string) => (JSON.parse(runs) as [string | null, Outcome][]).map(([hook]) => hook);

export async function readFacets(store: Store): Promise<Facets> {
  const shapes = await selectShapes(store)
    .select(["name", "agent", "channel", "runs"])
    .orderBy(lastTime, "desc")
    .execute();
  const sessions = await store.db
    .selectFrom("latest")
    .select("name")
    .where("target", "=", store.target)
    .where("kind", "=", "session")
    .orderBy("time", "desc")
    .limit(MAX_SESSIONS)
    .execute();
  const distinct = (values: (string | null)[]) => [...new Set(values)].filter((value) => value !== null);
  return {
    events: distinct(shapes.map(({ name }) => name)),
    hooks: distinct(distinct(shapes.map(({ runs }) => runs)).flatMap(hooksOf)),
    agents: distinct(shapes.map(({ agent }) => agent)),
    channels: distinct(shapes.map(({ channel }) => channel)),
    sessions: sessions.map(({ name }) => name),
  };
}

export async function readEventCounts(store: Store): Promise<EventCount[]> {
  const rows = await selectShapes(store)
    .select(["name as event", "channel", sql<number>`sum(count)`.as("count")])
    .select(sql<number>`max(${lastTime})`.as("lastTime"))
    .where("kind", "=", "event")
    .groupBy(["name", "channel"])
    .execute();
  return rows.map((row) => ({ ...row }));
}

export async function readLatestTraced({ db, target }: Store): Promise<Map<string, LatestTraced>> {
  const { rows } = await sql<{ name: string; id: number; time: number; runs: string }>`
    select name, events.id, time, runs from shapes
    cross join events on events.id = (
      select id from events where shape = shapes.id order by time desc, id desc limit 1
    )
    where shapes.target = ${target} and kind = 'event' and traced and not running
    order by time, events.id
  `.execute(db);
  const latest = new Map(rows.map((row) => [row.name, row]));
  return new Map([...latest].map(([name, { id, time, runs }]) => [name, { id, time, hooks: hooksOf(runs) }]));
}
