import type { Store } from "./database";
import { selectShapes } from "./queries";
import { entryColumns, toEntry, type Entry } from "./rows";
import { save, type Draft } from "./save";
import type { SeenRun, Sighting } from "./sighting";

// Runs whose end will never be reported. If it is after all, that later version of the row stands.

const STOPPED = { outcome: "timeout", error: "Recording stopped before this handler returned" } as const;
const OVERDUE = { outcome: "timeout", error: "No end of this handler was recorded within a day" } as const;
const OVERDUE_MS = 24 * 60 * 60 * 1000;

/** Ends the runs of a life that has ended, or that another has followed. A source reports these in order. */
export async function endStoppedRuns(store: Store, added: Sighting[]): Promise<void> {
  const turns = added.filter(({ begins, ends }) => begins ?? ends);
  if (turns.length === 0) return;
  const isStopped = ({ happening: [{ source, serial, time }] }: Entry) =>
    turns
      .filter((turn) => turn.source === source && turn.time >= time)
      .some(({ begins, ends }) => (begins ? begins !== serial?.life : ends === serial?.life));
  const rows = await selectRunning(store).execute();
  await end(store, rows.map(toEntry).filter(isStopped), STOPPED);
}

/** For a process that was killed, and that none has followed. */
export async function endOverdueRuns(store: Store): Promise<void> {
  const rows = await selectRunning(store)
    .where("stored", "<", Date.now() - OVERDUE_MS)
    .execute();
  await end(store, rows.map(toEntry), OVERDUE);
}

function selectRunning(store: Store) {
  const shapes = selectShapes(store).select("id").where("running", "=", 1);
  return store.db.selectFrom("events").select(entryColumns).where("shape", "in", shapes);
}

function end(store: Store, entries: Entry[], ending: Pick<SeenRun, "outcome" | "error">): Promise<void> {
  const drafts = entries.map((entry): Draft => {
    const [first, ...rest] = entry.happening;
    const runs = first.runs?.map((run) => (run.outcome === "running" ? { ...run, ...ending } : run));
    return { ...entry, happening: [{ ...first, runs }, ...rest] };
  });
  return save(store, drafts);
}
