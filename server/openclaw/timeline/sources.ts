import { failureTeller } from "@/server/errors";
import type { StreamEvent } from "@/server/openclaw/gateway/types";
import { LogFollower } from "@/server/timeline/log/follower";
import type { Timeline } from "@/server/timeline/timeline";
import { spoolLog } from "../recorder/spool";
import { commandsLog } from "./commands-log";
import { gatewayLogs } from "./gateway-log";
import { streamSighting, type Install } from "./sightings";

export interface SourceOptions extends Install {
  timeline: Timeline;
  commandsLog: string;
  spool: string;
  /** Told when the spool shows that the recorder's state may have changed. */
  onRecorderNews?: () => void;
  /** The gateway's log files as they are now, oldest first. They need not exist yet. */
  gatewayLogs: () => string[];
}

export interface Sources {
  /** Reads the logs to their ends. */
  catchUp(): Promise<void>;
  /** Reads what is there and then each line as it comes, until closed. */
  follow(): void;
  onStreamEvent(event: StreamEvent): void;
  /** Waits for writes in progress. The timeline stays open. */
  close(): Promise<void>;
}

/** Feeds a timeline with all that an OpenClaw install shows of its hooks at work. */
export function openClawSources(options: SourceOptions): Sources {
  const { timeline } = options;
  const logs = () => [
    spoolLog(options, options.spool, options.onRecorderNews),
    commandsLog(options, options.commandsLog),
    ...gatewayLogs(options, options.gatewayLogs()),
  ];

  const report = failureTeller();
  const follower = new LogFollower(timeline, logs, report);
  let recording = Promise.resolve();
  let closed = false;
  return {
    catchUp: () => follower.catchUp(),
    follow: () => follower.follow(),
    onStreamEvent(event) {
      if (closed) return;
      recording = recording.then(() => timeline.record(streamSighting(options, event))).catch(report);
    },
    async close() {
      closed = true;
      await Promise.all([follower.close(), recording]);
    },
  };
}
