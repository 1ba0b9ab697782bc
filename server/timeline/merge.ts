import { LIVE_KINDS } from "@/lib/timeline";
import { among } from "./bulk";
import type { Store } from "./database";
import { groupBy, groupSightings, REACH_MS } from "./group";
import { around, hasMark, readMarked, reachOf, type Range } from "./marks";
import { placeErrors } from "./place-errors";
import { selectEntries, selectNamed, selectShapes } from "./queries";
import { Rewrite } from "./rewrite";
import { toEntry, type Entry } from "./rows";
import { save } from "./save";
import { identityOf, type Happening, type Sighting } from "./sighting";
import { testRunRow, withoutTestTraces } from "./test-traces";
import { isReworded } from "./throws";
import { endStoppedRuns } from "./unfinished";

/** Adds what one source saw. Like everything here, it must run in a transaction. */
export async function addSightings(store: Store, sightings: Sighting[]): Promise<void> {
  if (sightings.length === 0) return;
  const byKind = groupBy(await withoutTestTraces(store, sightings), ({ kind }) => kind);
  const events = newestVersions(LIVE_KINDS.flatMap((kind) => byKind.get(kind) ?? []));
  const witnessed = events.filter(({ moment }) => moment !== "during");
  const rewrite = await joinWitnesses(store, witnessed);
  const notices = await newNotices(store, byKind.get("notice") ?? []);
  await save(store, [
    ...rewrite.drafts(),
    ...notices.map((notice) => ({ happening: [notice] as Happening })),
  ]);
  for (const test of byKind.get("test") ?? []) await save(store, [await testRunRow(store, test)]);

  const changed = groupBy(rewrite.touched(), ([first]) => first.event);
  const errors = groupBy(
    events.filter(({ moment }) => moment === "during"),
    ({ event }) => event,
  );
  for (const name of new Set([...changed.keys(), ...errors.keys()])) {
    // Most names have no loose error at all, and are spared a search around each new row.
    const near = (await hasMark(store, name, "loose")) ? changed.get(name) : undefined;
    await placeErrors(store, name, errors.get(name) ?? [], near?.flatMap(reachOf) ?? []);
  }
  await endStoppedRuns(store, sightings);
}

/** Leaves out the sightings that are stored already. Two stored alike account for two, and no more. */
export async function withoutRepeats(store: Store, sightings: Sighting[]): Promise<Sighting[]> {
  const entries = await readAt(
    store,
    sightings.map(({ time }) => time),
  );
  const inside = sightings.filter(({ moment }) => moment !== "start");
  for (const [name, named] of groupBy(inside, ({ event }) => event)) {
    entries.push(...(await readMarked(store, name, ["end", "paired", "loose"], around(named, 0))));
  }
  const happenings = new Map(entries.map(({ id, happening }) => [id, happening]));
  const withoutText = (sighting: Sighting) => identityOf({ ...sighting, runs: undefined });
  const stored = groupBy([...happenings.values()].flat(), (sighting) =>
    isReworded(sighting) ? withoutText(sighting) : identityOf(sighting),
  );
  const claim = (identity: string) => stored.get(identity)?.pop() !== undefined;
  return sightings
    .filter((sighting) => !claim(identityOf(sighting)))
    .filter((sighting) => sighting.moment !== "during" || !claim(withoutText(sighting)));
}

async function readAt(store: Store, times: number[]): Promise<Entry[]> {
  if (times.length === 0) return [];
  return (await selectEntries(store).where(among("time", times)).execute()).map(toEntry);
}

const serialOf = ({ source, serial }: Sighting) => serial && `${source} ${serial.life} ${serial.number}`;
const versionOf = ({ serial }: Sighting) => serial?.version ?? 0;
const threadOf = ({ event, sessionKey }: Sighting) => `${event}\n${sessionKey ?? ""}`;

function newestVersions(sightings: Sighting[]): Sighting[] {
  if (!sightings.some(({ serial }) => serial)) return sightings;
  const versions = groupBy(sightings, (sighting) => serialOf(sighting) ?? {});
  return [...versions.values()].map((all) => all.reduce((a, b) => (versionOf(b) > versionOf(a) ? b : a)));
}

/** Notices merge with nothing, but those with one serial are told once. */
async function newNotices(store: Store, notices: Sighting[]): Promise<Sighting[]> {
  const told = new Set<string | undefined>();
  for (const name of new Set(notices.flatMap(({ serial, event }) => (serial ? event : [])))) {
    for (const row of await selectNamed(store, name).execute()) told.add(serialOf(toEntry(row).happening[0]));
  }
  return newestVersions(notices).filter((notice) => !notice.serial || !told.has(serialOf(notice)));
}

/** Decides afresh the rows that the sightings may belong to, since a new one can undo a match too. */
async function joinWitnesses(store: Store, sightings: Sighting[]): Promise<Rewrite> {
  const rewrite = new Rewrite();
  const entries = rewrite
    .load([...(await sameMoment(store, sightings)), ...(await nearEnds(store, sightings))])
    .filter(({ happening: [first] }) => LIVE_KINDS.includes(first.kind) && first.moment !== "during")
    .sort((a, b) => a.id - b.id);
  const numbered = new Map(entries.map((entry) => [serialOf(entry.happening[0]), entry]));
  const fresh = sightings.filter((sighting) => {
    const entry = sighting.serial && numbered.get(serialOf(sighting));
    if (entry && versionOf(sighting) > versionOf(entry.happening[0])) {
      rewrite.set(entry, [sighting, ...entry.happening.slice(1)]);
    }
    return !entry;
  });

  const stored = groupBy(entries, ({ happening: [first] }) => threadOf(first));
  for (const [thread, added] of groupBy(fresh, threadOf)) {
    const rows = stored.get(thread) ?? [];
    if (rows.length === 0 && added.length === 1) {
      rewrite.add(added);
      continue;
    }
    const byFirst = new Map(rows.map((entry) => [entry.happening[0], entry]));
    const known = rows.flatMap(({ happening }) => happening.filter(({ moment }) => moment !== "during"));
    for (const happening of groupSightings([...known, ...added])) {
      const [kept, ...absorbed] = happening
        .flatMap((each) => byFirst.get(each) ?? [])
        .sort((a, b) => a.id - b.id);
      if (!kept) rewrite.add(happening);
      else {
        const errors = [kept, ...absorbed].flatMap((row) =>
          row.happening.filter(({ moment }) => moment === "during"),
        );
        rewrite.set(kept, [...happening, ...errors], absorbed);
      }
    }
  }
  return rewrite;
}

/** Starts merge only within one millisecond, and a source merges with itself only by serial. */
async function sameMoment(store: Store, sightings: Sighting[]): Promise<Entry[]> {
  const times = sightings.filter(({ serial }) => serial).map(({ time }) => time);
  const unnumbered = sightings.filter(({ serial }) => !serial);
  for (const [source, own] of groupBy(unnumbered, (sighting) => sighting.source)) {
    const shared = await store.db
      .selectFrom("events")
      .select("time")
      .where("target", "=", store.target)
      .where(
        among(
          "time",
          own.map(({ time }) => time),
        ),
      )
      .where("sources", "<>", JSON.stringify([source]))
      .execute();
    for (const { time } of shared) times.push(time);
  }
  return readAt(store, times);
}

/** An end reaches back REACH_MS, and so may the rival that decides it. Few sessions have ends. */
async function nearEnds(store: Store, sightings: Sighting[]): Promise<Entry[]> {
  const entries: Entry[][] = [];
  for (const [name, named] of groupBy(sightings, ({ event }) => event)) {
    const ended = await readMarked(store, name, ["end"], around(named, 2 * REACH_MS));
    const ends = [...named, ...ended.flatMap(({ happening }) => happening)].filter(
      ({ moment }) => moment === "end",
    );
    for (const key of new Set(ends.map(({ sessionKey }) => sessionKey))) {
      const own = named.filter(({ sessionKey }) => sessionKey === key);
      for (const range of around(own, 2 * REACH_MS)) entries.push(await readThread(store, name, key, range));
    }
  }
  return entries.flat();
}

async function readThread(
  store: Store,
  name: string,
  key: string | undefined,
  [from, to]: Range,
): Promise<Entry[]> {
  const rows = await selectEntries(store)
    .where("session_key", "is", key ?? null)
    .where("time", ">=", from)
    .where("time", "<=", to)
    .where("shape", "in", selectShapes(store).select("id").where("name", "=", name))
    .execute();
  return rows.map(toEntry);
}
