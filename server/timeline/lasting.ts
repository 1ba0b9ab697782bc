import { Keeper, type HistoryAddress } from "./keeper";
import type { Outbox } from "./outbox";
import type { Timeline } from "./timeline";

type Work<Result> = (timeline: Timeline) => Promise<Result>;

/**
 * The timeline that the console and the commands use. It outlasts its file: a damaged one is set aside, and
 * one that cannot be opened is tried again. Meanwhile writes fail, so that logs and spools keep their lines.
 */
export async function openLastingTimeline(address: HistoryAddress): Promise<Timeline> {
  const keeper = new Keeper(address);
  const run = <Result>(work: Work<Result>) => keeper.use(work);

  /** For what the hooks' pages and the live stream ask, which must work with no history. */
  function readOr<Result>(nothing: Result, read: Work<Result>): Promise<Result> {
    return run(read).catch((error: unknown) => {
      keeper.noteFault(error);
      return nothing;
    });
  }

  async function write<Result>(work: Work<Result>): Promise<Result> {
    const result = await run(work).catch((error: unknown) => {
      keeper.noteFault(error);
      throw error;
    });
    // An import that found no lines has not tried to write.
    if (result !== false) keeper.noteWritten();
    return result;
  }

  await readOr(0, (it) => it.revision());
  return {
    page: (query) => run((it) => it.page(query)),
    event: (id) => run((it) => it.event(id)),
    histogram: (query, signal) => run((it) => it.histogram(query, signal)),
    facets: () => run((it) => it.facets()),
    runStats: (query) => run((it) => it.runStats(query)),
    bookmarks: () => run((it) => it.bookmarks()),
    usage: () => run((it) => it.usage()),
    setRetention: (retention) => run((it) => it.setRetention(retention)),
    prune: () => run((it) => it.prune()),
    clear: () => run((it) => it.clear()),
    recentRuns: () => readOr(new Map(), (it) => it.recentRuns()),
    eventCounts: () => readOr([], (it) => it.eventCounts()),
    latestTraced: () => readOr(new Map(), (it) => it.latestTraced()),
    changesSince: (revision) => readOr([], (it) => it.changesSince(revision)),
    revision: () => readOr(0, (it) => it.revision()),
    resetAt: () => readOr(0, (it) => it.resetAt()),
    record: (sighting) => write((it) => it.record(sighting)),
    importBatch: (log) => write((it) => it.importBatch(log)),
    amend: (work) => write((it) => it.amend(work)),
    outbox: (since) => lastingOutbox(keeper, address.target, since),
    keepPruned: (onError) => keeper.keepPruned(onError),
    imports: () => keeper.opened?.imports() ?? [],
    troubles: () => keeper.troubles(),
    onChange(listener) {
      keeper.listeners.add(listener);
      return () => void keeper.listeners.delete(listener);
    },
    close: () => keeper.close(),
  };
}

async function lastingOutbox(keeper: Keeper, name: string, since: number): Promise<Outbox> {
  let last: { timeline: Timeline; outbox: Outbox } | undefined;
  async function outboxOf(timeline: Timeline): Promise<Outbox> {
    // A new history reads the logs again, and their events have been exported already.
    if (last?.timeline !== timeline)
      last = { timeline, outbox: await timeline.outbox(last ? Date.now() : since) };
    return last.outbox;
  }
  await keeper.use(outboxOf).catch((error: unknown) => keeper.noteFault(error));
  return {
    name,
    take: (now) => keeper.use(async (it) => (await outboxOf(it)).take(now)),
    size: () => keeper.use(async (it) => (await outboxOf(it)).size()).catch(() => 0),
  };
}
