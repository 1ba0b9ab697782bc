import { insertAll } from "./bulk";
import type { Store } from "./database";
import { selectShapes } from "./queries";
import { entryColumns, toEntry } from "./rows";
import { save, type Draft } from "./save";
import type { SeenRun, Sighting } from "./sighting";

const STOPPED = "The gateway stopped before this handler returned";

const isRunning = ({ outcome }: SeenRun) => outcome === "running";

/** Ends the runs that were still running when another life of their source first began. */
export async function endCutRuns(store: Store, added: Sighting[]): Promise<void> {
  const { db, target } = store;
  if (!added.some(({ begins, runs }) => begins !== undefined || runs?.some(isRunning))) return;
  const begun = added.flatMap(({ source, begins, time }) =>
    begins === undefined ? [] : { target, source, life: begins, time },
  );
  await insertAll(store, "lives", begun, "on conflict do update set time = min(time, excluded.time)");

  // Of the latest two, one is always another's.
  const lives = await db
    .selectFrom("lives")
    .selectAll()
    .where("target", "=", target)
    .orderBy("time", "desc")
    .limit(2)
    .execute();
  if (!lives[0]) return;
  const rows = await db
    .selectFrom("events")
    .select(entryColumns)
    .where("shape", "in", selectShapes(store).select("id").where("running", "=", 1))
    .where("time", "<=", lives[0].time)
    .execute();

  const drafts = rows.map(toEntry).flatMap((entry): Draft[] => {
    const [first, ...rest] = entry.happening;
    const { source, serial, time } = first;
    const isCut = lives.some(
      (next) => next.source === source && next.life !== serial?.life && next.time >= time,
    );
    if (!serial || !isCut) return [];
    const runs = first.runs?.map((run): SeenRun =>
      isRunning(run) ? { ...run, outcome: "error", error: STOPPED, durationMs: null } : run,
    );
    return [{ ...entry, happening: [{ ...first, runs }, ...rest] }];
  });
  await save(store, drafts);
}
