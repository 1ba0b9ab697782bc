import { parseJson } from "@/server/json";
import { parseLogLine } from "@/server/openclaw/gateway/log";
import type { LogEntry } from "@/server/openclaw/gateway/types";
import type { Log } from "@/server/timeline/log/batch";
import type { SeenRun, Sighting } from "@/server/timeline/sighting";
import { storable, type Install } from "./sightings";
import { splitAtRestart } from "./stump";

const SOURCE = "gateway log";
const LINE_START = '{"0":';

/** A full `x.log` becomes `x.1.log`. The follower reads such a copy as part of its log, and only so. */
export function gatewayLogs(install: Install, files: string[]): Log[] {
  const paths = new Set(files.map((file) => file.replace(/\.[1-5](\.[a-z]+)?$/i, "$1")));
  return [...paths].map((path) => gatewayLog(install, path));
}

function gatewayLog(install: Install, path: string): Log {
  const read = (text: string): ReturnType<Log["parse"]> => {
    const entry = parseLogLine(text);
    if (entry) return logSightings(install, entry);
    return parseJson(text) instanceof Object ? [] : ["unreadable"];
  };
  return { path, source: SOURCE, anyOrder: true, parse: (line) => splitAtRestart(line, LINE_START, read) };
}

export function logSightings(install: Install, entry: LogEntry): Sighting[] {
  const seen = { source: SOURCE, time: entry.time };
  const notice = (event: string, detail: string, failed = false): Sighting[] => [
    { ...seen, moment: "start", kind: "notice", event, detail: storable(install, detail), failed },
  ];
  switch (entry.kind) {
    case "hook-error": {
      // The gateway logs neither the hook's name nor the session.
      const runs: SeenRun[] = [{ hook: null, outcome: "error", error: storable(install, entry.reason) }];
      return [{ ...seen, moment: "during", kind: "event", event: storable(install, entry.event), runs }];
    }
    case "loaded":
      return notice("hooks loaded", `Loaded ${entry.count} hook handler${entry.count === 1 ? "" : "s"}.`);
    case "load-failed":
      return notice("hook load", `${entry.hook} failed to load: ${entry.reason}`, true);
    case "reload-applied":
      return notice(
        "config reload",
        entry.paths.length > 0 ? `Applied ${entry.paths.join(", ")}` : "Applied",
      );
    case "reload-failed":
      return notice("config reload", `Not applied: ${entry.reason}`, true);
    default:
      return [];
  }
}
