import type { Status } from "@/lib/status";
import type { TargetContext } from "./api/trpc";
import type { Timeline } from "./timeline/timeline";
import { Watcher, type WatchList } from "./watcher";

export interface RuntimeOptions {
  key: string;
  readOnly: boolean;
  demo: Status["demo"];
}

/** All that lives for as long as one target is open: its watches, its sockets and its history. */
export interface Runtime extends TargetContext {
  /** Whether its key now means something else, or nothing. The registry then closes it. */
  isOutdated?(): boolean;
  close(): Promise<void>;
}

const SETTLE_MS = 500;

/** Tells the tabs that a target's status or report may have changed. */
export function createAnnouncer() {
  const listeners = new Set<() => void>();
  const announce = () => listeners.forEach((listener) => listener());
  let pending: NodeJS.Timeout | undefined;
  function announceSoon() {
    pending ??= setTimeout(() => {
      pending = undefined;
      announce();
    }, SETTLE_MS);
  }
  return {
    announce,
    /** For news that comes in floods. */
    announceSoon,
    listen: (listener: () => void) => {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    /** A new run can change a verdict. A flood of them should not rebuild the report for each. */
    followRuns(timeline: Timeline) {
      timeline.onChange(announceSoon);
    },
    close: () => clearTimeout(pending),
  };
}

/** Reads now, and again whenever a place that the last read named has changed. Answers with the way to stop. */
export async function keepReading(
  read: () => Promise<WatchList>,
  afterRead?: () => void,
): Promise<() => void> {
  let isStopped = false;
  async function refresh(): Promise<void> {
    const places = await read();
    if (isStopped) return;
    if (watcher.follow(places)) return refresh();
    afterRead?.();
  }
  const watcher = new Watcher(() => void refresh().catch((error: unknown) => console.error(error)));
  function stop(): void {
    isStopped = true;
    watcher.close();
  }
  await refresh().catch((error: unknown) => {
    stop();
    throw error;
  });
  return stop;
}
