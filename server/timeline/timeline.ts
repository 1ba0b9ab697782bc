import { join } from "node:path";
import type { TimelineEvent, TimelinePage, TimelineQuery } from "@/lib/timeline";
import { Failure, messageOf } from "@/server/errors";
import { closeStore, openStore, transact } from "./database";
import type { Log } from "./log/batch";
import { importBatch, type Write } from "./log/import";
import { addSightings, withoutRepeats } from "./merge";
import { readChanges, readEvent, readLastRuns, readPage, readRevision, type LastRun } from "./queries";
import type { Sighting } from "./sighting";

/** SQLite does not announce another process's writes. */
const POLL_MS = 500;

/** One target's history. Any number of processes may have it open. */
export interface Timeline {
  page(query: TimelineQuery): Promise<TimelinePage>;
  event(id: number): Promise<TimelineEvent | null>;
  /** Inserted and merged rows, oldest revision first, in a bounded batch: call until it is empty. */
  changesSince(revision: number): Promise<TimelineEvent[]>;
  revision(): Promise<number>;
  /** Tells that the revision has risen, in this process or another. Returns how to stop listening. */
  onChange(listener: () => void): () => void;
  /** By hook, its latest run that was observed. */
  lastRuns(): Promise<Map<string, LastRun>>;
  /** Stores a sighting from a live source, unless another console has stored the very same one. */
  record(sighting: Sighting): Promise<void>;
  /** Stores a log's next lines. False when there were none. */
  importBatch(log: Log): Promise<boolean>;
  close(): Promise<void>;
}

export async function openTimeline(options: { dataDir: string; target: string }): Promise<Timeline> {
  const file = join(options.dataDir, "history.sqlite");
  const store = await openStore(file, options.target);
  const listeners = new Set<() => void>();
  let announced = await readRevision(store);
  let closing: Promise<void> | undefined;

  async function announce(): Promise<void> {
    if (closing) return;
    const revision = await readRevision(store);
    if (revision <= announced) return;
    announced = revision;
    for (const listener of [...listeners]) listener();
  }

  const poll = setInterval(() => {
    // A store that cannot be read says so to whoever queries it next.
    if (listeners.size > 0) announce().catch(() => undefined);
  }, POLL_MS).unref();

  const write: Write = async (work) => {
    try {
      await transact(store, work);
    } catch (cause) {
      throw new Failure("io", `The history in ${file} cannot be written: ${messageOf(cause)}.`, { cause });
    }
  };

  return {
    page: (query) => readPage(store, query),
    event: (id) => readEvent(store, id),
    changesSince: (revision) => readChanges(store, revision),
    revision: () => readRevision(store),
    lastRuns: () => readLastRuns(store),
    onChange(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    async record(sighting) {
      await write(async (locked) => addSightings(locked, await withoutRepeats(locked, [sighting])));
      await announce();
    },
    async importBatch(log) {
      const found = await importBatch(store, write, log);
      await announce();
      return found;
    },
    close() {
      clearInterval(poll);
      listeners.clear();
      return (closing ??= closeStore(store));
    },
  };
}
