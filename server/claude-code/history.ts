import { watch, type FSWatcher } from "node:fs";
import { ChangeHistory } from "@/server/changes/history";
import { failureTeller } from "@/server/errors";
import { openLastingTimeline } from "@/server/timeline/lasting";
import type { Timeline } from "@/server/timeline/timeline";
import { locate, targetId } from "./locate";
import type { ClaudeHost } from "./model";
import { Importer } from "./timeline/importer";
import { Projects } from "./timeline/listeners";

/** Transcripts are polled, as their lines land a moment after the event that the spool tells of. */
const POLL_MS = 400;

/** All projects of one config folder share it. */
export function openHistory(host: ClaudeHost, dataDir: string): Promise<Timeline> {
  return openLastingTimeline({ dataDir, target: targetId(host) });
}

interface Feed {
  host: ClaudeHost;
  dataDir: string;
  /** Records are stored, and left in the spool. */
  readOnly?: boolean;
}

export interface Sources {
  /** Reads all that is waiting. */
  catchUp(): Promise<void>;
  /** Reads what is waiting and then each record as it comes, until closed. */
  follow(): void;
  /** Waits for writes in progress. The timeline stays open. */
  close(): Promise<void>;
}

/** Feeds a timeline with the events of every project, and their hooks' results. */
export function feedHistory(timeline: Timeline, { host, dataDir, readOnly = false }: Feed): Sources {
  const projects = new Projects(host, dataDir, new ChangeHistory(dataDir, targetId(host)));
  const importer = new Importer(timeline, locate(host), projects, readOnly);

  let latest = Promise.resolve();
  let queued: Promise<void> | undefined;
  /** One pass at a time. Calls during a pass share the next one. */
  function catchUp(): Promise<void> {
    if (queued) return queued;
    queued = latest.then(() => {
      queued = undefined;
      return importer.isStopped ? undefined : importer.catchUp();
    });
    latest = queued.catch(() => undefined);
    return queued;
  }

  const tell = failureTeller();
  const read = () => void catchUp().catch(tell);

  let poll: NodeJS.Timeout | undefined;
  let watcher: FSWatcher | undefined;
  function refresh(): void {
    watcher?.close();
    try {
      watcher = watch(importer.spool, read).on("error", () => undefined);
    } catch {
      // There is no spool yet, or the system is out of watches. Polling covers both.
    }
    read();
  }

  return {
    catchUp,
    follow() {
      if (poll || importer.isStopped) return;
      poll = setInterval(refresh, POLL_MS);
      refresh();
    },
    async close() {
      importer.isStopped = true;
      clearInterval(poll);
      watcher?.close();
      await latest;
    },
  };
}
