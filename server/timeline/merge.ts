import type { InsertObject } from "kysely";
import type { Store } from "./database";
import { groupSightings, REACH_MS } from "./group";
import { readRevision, selectEntries } from "./queries";
import { toEntry, toRows, type Entry } from "./rows";
import type { Tables } from "./schema";
import { identityOf, type Happening, type Sighting } from "./sighting";

/** A row to write: a new one, or with an id the next revision of an old one. */
type Draft = Pick<Entry, "happening"> & Partial<Pick<Entry, "id" | "replaces">>;

/** Adds what one source saw. Like everything here, it must run in a transaction. */
export async function addSightings(store: Store, sightings: Sighting[]): Promise<void> {
  const merged = new Set<Sighting>();
  const events = sightings.filter(({ kind }) => kind === "event").sort((a, b) => a.time - b.time);
  for (const name of new Set(events.map(({ event }) => event))) {
    const named = events.filter(({ event }) => event === name);
    for (const cluster of await clustersNearOtherSources(store, named)) {
      await regroup(store, cluster);
      for (const sighting of cluster) merged.add(sighting);
    }
  }
  const alone = sightings.filter((sighting) => !merged.has(sighting));
  await save(
    store,
    alone.map((sighting) => ({ happening: [sighting] })),
  );
}

/** Leaves out the sightings that are stored already. Two stored alike account for two, and no more. */
export async function withoutRepeats(store: Store, sightings: Sighting[]): Promise<Sighting[]> {
  if (sightings.length === 0) return [];
  const { from, to } = surroundings(sightings);
  const rows = await selectEntries(store).where("time", ">=", from).where("time", "<=", to).execute();
  const stored = new Map<string, number>();
  for (const identity of rows.flatMap((row) => toEntry(row).happening.map(identityOf))) {
    stored.set(identity, (stored.get(identity) ?? 0) + 1);
  }
  return sightings.filter((sighting) => {
    const identity = identityOf(sighting);
    const left = stored.get(identity) ?? 0;
    stored.set(identity, left - 1);
    return left <= 0;
  });
}

/** A match reaches REACH_MS, and so may the rival that decides it. */
function surroundings(sightings: Sighting[]): { from: number; to: number } {
  const times = sightings.map(({ time }) => time);
  return { from: Math.min(...times) - 2 * REACH_MS, to: Math.max(...times) + 2 * REACH_MS };
}

function selectNear(store: Store, sightings: Happening) {
  const { from, to } = surroundings(sightings);
  return selectEntries(store)
    .where("name", "=", sightings[0].event)
    .where("time", ">=", from)
    .where("time", "<=", to);
}

/** Most of a big import has nothing to merge with. Halving finds the parts that do in a few queries. */
async function clustersNearOtherSources(store: Store, sorted: Sighting[]): Promise<Happening[]> {
  const [first, ...rest] = sorted;
  if (!first) return [];
  const neighbour = await selectNear(store, [first, ...rest])
    .where("sources", "<>", JSON.stringify([first.source]))
    .limit(1)
    .executeTakeFirst();
  if (!neighbour) return [];
  if (rest.every(({ time }) => time - first.time <= 4 * REACH_MS)) return [[first, ...rest]];
  const half = Math.floor(sorted.length / 2);
  return [
    ...(await clustersNearOtherSources(store, sorted.slice(0, half))),
    ...(await clustersNearOtherSources(store, sorted.slice(half))),
  ];
}

/** Decides the nearby rows afresh, since a new sighting can undo a match as well as make one. */
async function regroup(store: Store, sightings: Happening): Promise<void> {
  const { from, to } = surroundings(sightings);
  const nearby = (await selectNear(store, sightings).execute())
    .map(toEntry)
    // Near the edge, the rival that keeps an error in a row of its own may be out of sight.
    .filter(
      ({ happening: [{ moment, time }] }) =>
        moment !== "during" || (time >= from + REACH_MS && time <= to - REACH_MS),
    );
  const byFirstSighting = new Map(nearby.map((entry) => [entry.happening[0], entry]));

  const drafts: Draft[] = [];
  for (const happening of groupSightings([...nearby.flatMap((entry) => entry.happening), ...sightings])) {
    const [kept, ...absorbed] = happening
      .flatMap((sighting) => byFirstSighting.get(sighting) ?? [])
      .sort((a, b) => a.id - b.id);
    if (!kept) drafts.push({ happening });
    else if (!isSame(kept.happening, happening)) {
      const replaces = [...kept.replaces, ...absorbed.flatMap((entry) => [entry.id, ...entry.replaces])];
      drafts.push({ id: kept.id, replaces, happening });
    }
  }
  await save(store, drafts);
}

function isSame(a: Happening, b: Happening): boolean {
  return a.length === b.length && a.every((sighting, index) => sighting === b[index]);
}

export async function save(store: Store, drafts: Draft[]): Promise<void> {
  if (drafts.length === 0) return;
  const { db, target } = store;
  let revision = await readRevision(store);
  const rows = drafts.map(({ id, replaces = [], happening }) => {
    revision += 1;
    return toRows({ id: id ?? revision, revision, replaces, happening }, target);
  });

  const outdated = drafts.flatMap(({ id, replaces = [] }) => (id === undefined ? [] : [id, ...replaces]));
  for (const id of outdated) await db.deleteFrom("events").where("id", "=", id).execute();
  await insert(
    store,
    "events",
    rows.map(({ event }) => event),
  );
  await insert(
    store,
    "runs",
    rows.flatMap(({ runs }) => runs),
  );
  await db.updateTable("counter").set({ revision }).execute();
}

/** Builds the query once, which takes longer than running it. Every row must list its keys in one order. */
async function insert<Table extends "events" | "runs">(
  { db }: Store,
  table: Table,
  rows: InsertObject<Tables, Table>[],
): Promise<void> {
  if (!rows[0]) return;
  const query = db.insertInto(table).values(rows[0]).compile();
  for (const row of rows) await db.executeQuery({ ...query, parameters: Object.values(row) });
}
