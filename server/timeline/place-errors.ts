import { sql } from "kysely";
import type { Store } from "./database";
import { ASSUMED_RUN_MS, inOrder, REACH_MS, spanOf } from "./group";
import { around, rangeTable, readMarked, within, type Range } from "./marks";
import { readEntries } from "./queries";
import { Rewrite } from "./rewrite";
import type { Entry } from "./rows";
import { save } from "./save";
import type { Sighting } from "./sighting";
import { byFitWith, pairErrors, SAME_MOMENT_MS, tellsOf, THROW_REACH_MS, throwsOf } from "./throws";

/**
 * Finds the rows for errors that were logged with no session: the new ones, and the stored ones that are
 * still loose near rows that have `changed`. An error that is paired with a traced throw stays for good.
 */
export async function placeErrors(store: Store, name: string, added: Sighting[], changed: Range[]) {
  const rewrite = new Rewrite();
  const homes = new Map<Sighting, Entry | undefined>(added.map((error) => [error, undefined]));
  for (const entry of rewrite.load(await readMarked(store, name, ["loose"], changed))) {
    for (const error of pairErrors(entry.happening).loose) homes.set(error, entry);
  }
  if (homes.size === 0) return;

  /** Moves the errors for which `find` has a row, and returns the others. */
  const place = (errors: Sighting[], find: (error: Sighting) => Entry | undefined) =>
    errors.filter((error) => {
      const row = find(error);
      if (row) move(rewrite, error, homes.get(error), row);
      return !row;
    });

  let errors = [...homes.keys()].sort(inOrder);
  const unlogged = rewrite.load(await readMarked(store, name, ["throw"], around(errors, THROW_REACH_MS)));
  const free = unlogged.flatMap((row) =>
    pairErrors(row.happening).free.map((thrown) => ({ ...thrown, row })),
  );
  errors = place(errors, (error) => {
    const [own] = free.filter((thrown) => tellsOf(error, thrown)).sort(byFitWith(error));
    if (own) free.splice(free.indexOf(own), 1);
    return own?.row;
  });

  errors = place(errors, (error) => {
    const [own] = free
      .filter(({ time }) => Math.abs(time - error.time) <= SAME_MOMENT_MS)
      .sort(byFitWith(error));
    if (own) free.splice(free.indexOf(own), 1);
    return own?.row;
  });

  // Among many alike, an error may find its own throw taken. It must not show a second time.
  const logged = rewrite.load(await readMarked(store, name, ["paired"], around(errors, SAME_MOMENT_MS)));
  const taken = [...new Set([...logged, ...unlogged])].flatMap((row) =>
    throwsOf(row.happening).map((thrown) => ({ ...thrown, row })),
  );
  errors = place(errors, (error) => {
    const near = taken.filter(({ time }) => Math.abs(time - error.time) <= SAME_MOMENT_MS);
    return near.filter((thrown) => tellsOf(error, thrown)).sort(byFitWith(error))[0]?.row;
  });

  const spans = rewrite
    .load(await readUntraced(store, name, errors))
    .map((row) => ({ row, ...spanOf(row.happening) }));
  errors = place(errors, ({ time }) => {
    const [fit, rival] = spans.filter(({ from, to }) => from <= time && time <= to);
    return rival ? undefined : fit?.row;
  });

  for (const error of errors) move(rewrite, error, homes.get(error), undefined);
  await save(store, rewrite.drafts());
}

/** With no row to go to, the error is a row of its own. */
function move(rewrite: Rewrite, error: Sighting, from: Entry | undefined, to: Entry | undefined): void {
  const wasAlone = from?.happening[0] === error;
  if (to ? to === from : wasAlone) return;
  if (from && !wasAlone) {
    const [first, ...rest] = from.happening;
    rewrite.set(from, [first, ...rest.filter((sighting) => sighting !== error)]);
  }
  if (to) rewrite.set(to, [...to.happening, error], from && wasAlone ? [from] : []);
  else rewrite.add([error]);
}

/** The rows whose handlers nothing traced, and may have been running when the errors were logged. */
async function readUntraced(store: Store, name: string, errors: Sighting[]): Promise<Entry[]> {
  if (errors.length === 0) return [];
  const { rows } = await sql<{ id: number }>`
    select events.id from ${rangeTable(around(errors, ASSUMED_RUN_MS, 0))}
    cross join shapes cross join events on shape = shapes.id
    where shapes.target = ${store.target} and name = ${name} and traced = 0 and kind = 'event'
    and sources <> ${JSON.stringify([errors[0]?.source])} and ${within}
  `.execute(store.db);
  const started = await readEntries(
    store,
    rows.map(({ id }) => id),
  );
  const ended = await readMarked(store, name, ["end"], around(errors, 0, REACH_MS));
  return [...started, ...ended].filter(
    ({ happening }) => happening[0].moment !== "during" && !happening.some(({ traced }) => traced),
  );
}
