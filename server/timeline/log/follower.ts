import { existsSync, watch, type FSWatcher } from "node:fs";
import { basename, dirname } from "node:path";
import { performance } from "node:perf_hooks";
import { setTimeout } from "node:timers/promises";
import type { Timeline } from "../timeline";
import type { Log } from "./batch";

/** For what watching misses: a list of logs that has changed, a symlinked log, a network disk. */
const POLL_MS = 1000;

/** While following, batches begin this far apart, so that a flood of lines is not a transaction for each. */
const GATHER_MS = 20;

/** The longest that a batch waits for the process's other work. */
const GIVE_WAY_MS = 150;

/** Keeps a timeline up with a list of logs, which need not exist yet and may change. */
export class LogFollower {
  private readonly reads = new Map<string, { again: boolean; done: Promise<void> }>();
  private watchers: FSWatcher[] = [];
  private followed: Log[] = [];
  private poll: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly timeline: Pick<Timeline, "importBatch">,
    private readonly logs: () => Log[],
    /** Hears of failures while following. The read is tried again at the next poll. */
    private readonly onError: (error: unknown) => void,
  ) {}

  async catchUp(): Promise<void> {
    for (const log of this.logs()) await this.read(log);
  }

  follow(): void {
    if (this.poll || this.closed) return;
    this.poll = setInterval(() => this.refresh(), POLL_MS);
    this.refresh();
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.poll);
    this.unwatch();
    await Promise.allSettled([...this.reads.values()].map(({ done }) => done));
  }

  /** Watches afresh, as a folder may have come or gone, and then reads what came before the watch. */
  private refresh(): void {
    try {
      const logs = this.logs();
      const dropped = this.followed.filter((old) => !logs.some(({ path }) => path === old.path));
      this.followed = logs;
      this.unwatch();
      const folders = new Set(logs.map(({ path }) => nearestFolder(path)));
      this.watchers = [...folders].flatMap((folder) => this.watch(folder) ?? []);
      for (const log of [...dropped, ...logs]) this.read(log).catch(this.onError);
    } catch (error) {
      this.onError(error);
    }
  }

  /** Not chokidar, which drops a change that comes within 50 ms of the one before. */
  private watch(folder: string): FSWatcher | null {
    try {
      return watch(folder, (change, name) => {
        if (change === "rename") this.refresh();
        for (const log of this.followed) {
          if (basename(log.path) === name) this.read(log).catch(this.onError);
        }
      }).on("error", () => undefined);
    } catch {
      // The folder has just gone, or the system is out of watches. Polling covers both.
      return null;
    }
  }

  private unwatch(): void {
    for (const watcher of this.watchers.splice(0)) watcher.close();
  }

  /** One read of a log at a time. A call during a read makes it look once more before it ends. */
  private read(log: Log): Promise<void> {
    const running = this.reads.get(log.path);
    if (running) {
      running.again = true;
      return running.done;
    }
    const read = { again: true, done: Promise.resolve() };
    this.reads.set(log.path, read);
    read.done = (async () => {
      try {
        while (read.again && !this.closed) {
          read.again = false;
          const began = performance.now();
          if (!(await this.timeline.importBatch(log))) continue;
          read.again = true;
          await giveWay(this.poll ? began + GATHER_MS - performance.now() : 0);
        }
      } finally {
        this.reads.delete(log.path);
      }
    })();
    return read.done;
  }
}

/** A page takes many turns of the event loop, and would wait for a batch at each. So this waits for a lull. */
async function giveWay(atLeastMs: number): Promise<void> {
  const deadline = performance.now() + GIVE_WAY_MS;
  for (let wait = atLeastMs; performance.now() < deadline; wait = 0) {
    const before = performance.eventLoopUtilization();
    await setTimeout(Math.max(wait, 1));
    if (performance.eventLoopUtilization(before).utilization < 0.5) return;
  }
}

function nearestFolder(path: string): string {
  const folder = dirname(path);
  return folder === path || existsSync(folder) ? folder : nearestFolder(folder);
}
