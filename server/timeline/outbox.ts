import { sql } from "kysely";
import { LIVE_KINDS, type TimelineEvent } from "@/lib/timeline";
import { among } from "./bulk";
import type { Store, Write } from "./database";
import { REACH_MS } from "./group";
import { readRevision, selectEntries } from "./queries";
import { toEntry, toEvent } from "./rows";

/** The sources of one happening are all read within this long of each other. */
export const QUIET_MS = 5000;
/** Longer than any hook's default time limit. */
export const RUNNING_MS = 15 * 60 * 1000;
/** How long a batch is one process's own, in case that is killed. */
export const CLAIM_MS = 60_000;

const BATCH = 200;
const MAX_HELD = 1000;

export interface Batch {
  /** May be empty, where the rows that were passed are not yet settled or are no events. */
  events: TimelineEvent[];
  /** Call one of these. */
  delivered(): Promise<void>;
  giveBack(): Promise<void>;
}

/** The history as a queue, which gives each event once, when it has settled, to one of the processes that ask. */
export interface Outbox {
  /** The name under which the history is filed. */
  name: string;
  /** Null if there is nothing to do, or another process is doing it. */
  take(now: number): Promise<Batch | null>;
  /** How many events are yet to be delivered. */
  size(): Promise<number>;
}

function isSettled(event: TimelineEvent, stored: number, now: number): boolean {
  const has = (wanted: string) => event.runs.some(({ outcome }) => outcome === wanted);
  if (now - stored < QUIET_MS) return false;
  if (has("running")) return now - stored >= RUNNING_MS;
  return !has("expected") || now - Math.min(stored, Date.parse(event.time)) >= REACH_MS;
}

function readPlace({ db, target }: Store) {
  return db.selectFrom("outbox").selectAll().where("target", "=", target).executeTakeFirstOrThrow();
}

type Place = Awaited<ReturnType<typeof readPlace>>;

/** Goes by id, which a row keeps when it changes. The unsettled rows that it passes are held, so that they delay no other. */
async function advance(store: Store, place: Place, now: number) {
  const wasHeld = JSON.parse(place.held) as number[];
  const rows = store.db.selectFrom("events").select(["id", "revision", "replaces", "sightings", "stored"]);
  const events: TimelineEvent[] = [];
  const held: number[] = [];
  function sort(row: Parameters<typeof toEntry>[0] & { stored: number }): void {
    const event = toEvent(toEntry(row));
    if (!LIVE_KINDS.includes(event.kind)) return;
    if (events.length < BATCH && isSettled(event, row.stored, now)) events.push(event);
    else held.push(row.id);
  }
  (await rows.where(among("id", wasHeld)).orderBy("id").execute()).forEach(sort);

  const next = await rows
    // The plus keeps SQLite to the order of ids.
    .where(sql`+target`, "=", store.target)
    .where("id", ">", place.passed)
    .where("time", ">=", place.since)
    .orderBy("id")
    .limit(BATCH)
    .execute();
  let { passed } = place;
  for (const row of next) {
    // The rows after a new one are newer still. One from the future is from before the clock was set back.
    const isNew = row.revision === row.id && Math.abs(now - row.stored) < QUIET_MS;
    if (isNew || events.length >= BATCH || held.length >= MAX_HELD) return { events, held, passed };
    sort(row);
    passed = row.id;
  }
  return { events, held, passed: next.length < BATCH ? await readRevision(store) : passed };
}

/** `since` counts only the first time: what happened before it is never given out, however late it is read. */
export async function openOutbox(store: Store, write: Write, name: string, since: number): Promise<Outbox> {
  const { target } = store;
  const update = ({ db }: Store) => db.updateTable("outbox").where("target", "=", target);

  await write(async (locked) => {
    const { first } = await selectEntries(locked)
      .clearSelect()
      .select(sql<number | null>`min(+id)`.as("first"))
      .where("time", ">=", since)
      .executeTakeFirstOrThrow();
    const passed = first === null ? await readRevision(locked) : first - 1;
    await locked.db
      .insertInto("outbox")
      .orIgnore()
      .values({ target, since, passed, held: "[]", claimed: 0 })
      .execute();
  });

  async function claim(locked: Store, now: number): Promise<Batch | null> {
    const place = await readPlace(locked);
    if (Math.abs(now - place.claimed) < CLAIM_MS) return null;
    const { events, held, passed } = await advance(locked, place, now);
    const moved = { passed, held: JSON.stringify(held) };
    if (passed === place.passed && moved.held === place.held) return null;

    await update(locked).set({ claimed: now }).execute();
    // A claim that ran out and was taken over is no longer this one's to end.
    const end = (change: Partial<Place>) =>
      write(async (it) => {
        await update(it)
          .where("claimed", "=", now)
          .set({ ...change, claimed: 0 })
          .execute();
      });
    return { events, delivered: () => end(moved), giveBack: () => end({}) };
  }

  return {
    name,
    async take(now) {
      const { passed, held } = await readPlace(store);
      const isIdle = held === "[]" && passed === (await readRevision(store));
      return isIdle ? null : write((locked) => claim(locked, now));
    },
    async size() {
      const place = await readPlace(store);
      const { count } = await store.db
        .selectFrom("events")
        .innerJoin("shapes", "shapes.id", "events.shape")
        .select(sql<number>`count(*)`.as("count"))
        .where("events.target", "=", target)
        .where("events.time", ">=", place.since)
        .where(sql`+events.id`, ">", place.passed)
        .where("kind", "in", LIVE_KINDS)
        .executeTakeFirstOrThrow();
      return count + (JSON.parse(place.held) as number[]).length;
    },
  };
}
