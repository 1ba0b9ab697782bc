import type { HistoryUsage, Retention } from "@/lib/retention";
import type { EventCount, LatestTraced, RecentRuns, RunStats, RunStatsQuery } from "@/lib/runs";
import type { Trouble } from "@/lib/status";
import type {
  Facets,
  Histogram,
  HistogramQuery,
  LogImport,
  TimelineEvent,
  TimelinePage,
  TimelineQuery,
} from "@/lib/timeline";
import { Failure } from "@/server/errors";
import { causeOf } from "./damage";
import { closeStore, historyFile, openStore, transact, type Write } from "./database";
import { readHistogram } from "./histogram";
import { ledgerOf, readBookmarks, type Ledger } from "./ledger";
import type { Log } from "./log/batch";
import { importBatch } from "./log/import";
import { Progress } from "./log/progress";
import { addSightings, withoutRepeats } from "./merge";
import { openOutbox, type Outbox } from "./outbox";
import { readEventCounts, readFacets, readLatestTraced } from "./overview";
import { readChanges, readEvent, readPage, readRevision, readTarget } from "./queries";
import { recentRunsReader } from "./recent-runs";
import { clear, prune, readUsage, setRetention, type History } from "./retention";
import { readRunStats } from "./run-stats";
import type { Sighting } from "./sighting";

const PRUNE_MS = 10 * 60 * 1000;

/** SQLite does not announce another process's writes. */
const POLL_MS = 500;

/** One target's history. Any number of processes may have it open. */
export interface Timeline {
  page(query: TimelineQuery): Promise<TimelinePage>;
  /** An id that was merged away gives the row that replaced it. */
  event(id: number): Promise<TimelineEvent | null>;
  histogram(query: HistogramQuery, signal?: AbortSignal): Promise<Histogram>;
  facets(): Promise<Facets>;
  runStats(query: RunStatsQuery): Promise<RunStats>;
  /** By hook. Cheap to call often. */
  recentRuns(): Promise<Map<string, RecentRuns>>;
  eventCounts(): Promise<EventCount[]>;
  /** By event name, its newest traced row in which no run is still running. */
  latestTraced(): Promise<Map<string, LatestTraced>>;
  /** Inserted and merged rows, oldest revision first, in a bounded batch: call until it is empty. */
  changesSince(revision: number): Promise<TimelineEvent[]>;
  revision(): Promise<number>;
  /** The revision at which the user last deleted rows. Changes since an earlier one do not tell of that. */
  resetAt(): Promise<number>;
  /** Tells that the revision has risen, in this process or another. Returns how to stop listening. */
  onChange(listener: () => void): () => void;
  /** Stores a sighting from a live source, unless another console has stored the very same one. */
  record(sighting: Sighting): Promise<void>;
  /** Stores a log's next lines. False when there were none. */
  importBatch(log: Log): Promise<boolean>;
  /** The logs that this process is far behind in. */
  imports(): LogImport[];
  /** Runs work in one transaction, for a source that comes back to its rows with later findings. */
  amend<T>(work: (ledger: Ledger) => Promise<T>): Promise<T>;
  /** By path, the bookmarks that `amend` has left. */
  bookmarks(): Promise<Map<string, string>>;
  /** The queue of events to export. The first call ever makes it, for the events from `since` on. */
  outbox(since: number): Promise<Outbox>;
  usage(): Promise<HistoryUsage>;
  /** Stores the limits, and prunes to them. */
  setRetention(retention: Retention): Promise<void>;
  prune(): Promise<void>;
  /** Prunes now and then every few minutes, until closed. */
  keepPruned(onError: (error: unknown) => void): void;
  /** Deletes this target's rows, leaving no trace of them in the file. */
  clear(): Promise<void>;
  /** Only a lasting timeline, which is still there when its file is not, has any to tell. */
  troubles?(): Trouble[];
  close(): Promise<void>;
}

export async function openTimeline(options: { dataDir: string; target: string }): Promise<Timeline> {
  const file = historyFile(options.dataDir);
  const store = await openStore(file, options.target);
  const progress = new Progress();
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
      return await transact(store, work);
    } catch (cause) {
      throw new Failure("io", `The history in ${file} cannot be written: ${causeOf(cause, file)}.`, {
        cause,
      });
    }
  };

  const history: History = { file, store, write, isClosing: () => closing !== undefined };
  let pruning: NodeJS.Timeout | undefined;

  function keepPruned(onError: (error: unknown) => void): void {
    void prune(history)
      .then(announce)
      .catch((error: unknown) => {
        if (!closing) onError(error);
      })
      .finally(() => {
        if (!closing) pruning = setTimeout(keepPruned, PRUNE_MS, onError).unref();
      });
  }

  return {
    page: (query) => readPage(store, query),
    event: (id) => readEvent(store, id),
    changesSince: (revision) => readChanges(store, revision),
    revision: () => readRevision(store),
    resetAt: async () => (await readTarget(store)).reset_at,
    histogram: (query, signal) => readHistogram(store, query, signal),
    facets: () => readFacets(store),
    runStats: (query) => readRunStats(store, query),
    recentRuns: recentRunsReader(store),
    eventCounts: () => readEventCounts(store),
    latestTraced: () => readLatestTraced(store),
    outbox: (since) => openOutbox(store, write, options.target, since),
    usage: () => readUsage(history),
    setRetention: (retention) => setRetention(history, retention).finally(announce),
    prune: () => prune(history).finally(announce),
    keepPruned,
    clear: () => clear(history).finally(announce),
    onChange(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    async record(sighting) {
      await write(async (locked) => addSightings(locked, await withoutRepeats(locked, [sighting])));
      await announce();
    },
    async importBatch(log) {
      const bytesLeft = await importBatch(store, write, log);
      progress.note(log, bytesLeft ?? 0);
      await announce();
      return bytesLeft !== null;
    },
    imports: () => progress.list(),
    amend: (work) => write((locked) => work(ledgerOf(locked))).finally(announce),
    bookmarks: () => readBookmarks(store),
    close() {
      clearInterval(poll);
      clearTimeout(pruning);
      listeners.clear();
      return (closing ??= closeStore(store));
    },
  };
}
