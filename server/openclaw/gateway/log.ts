import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import { parseJson } from "@/server/json";
import type { LogEntry } from "./types";

/** A line that is no news by itself, but tells which start or reload the entries around it belong to. */
export interface LogMarker {
  time: number;
  kind: "marker";
  of: "starting" | "restarting" | "reloading" | "importing" | "plugins-reloaded";
}

const logRecord = z.object({
  // A gateway in a terminal colours some messages, in its log file too.
  1: z.string().transform(stripVTControlCharacters),
  _meta: z.object({ name: z.string(), date: z.iso.datetime().transform(Date.parse) }),
});

type Rule = [
  subsystem: string,
  pattern: RegExp,
  read: (time: number, ...groups: string[]) => LogEntry | LogMarker,
];

const marker = (of: LogMarker["of"]) => (time: number) => ({ time, kind: "marker" as const, of });

/** The subsystem must match too, since other lines may quote these messages. */
const rules: Rule[] = [
  ["gateway", /^starting HTTP server/, marker("starting")],
  ["gateway", /^restart mode: in-process/, marker("restarting")],
  ["gateway/reload", /^config change detected/, marker("reloading")],
  ["hooks:loader", /^Loading \w+ hook code/, marker("importing")],
  // A reload that changes no config leaves only this line, which is written for calls of 50 ms or more.
  ["gateway/ws", /^\S+ res ✓ plugins\.(?:refresh|reload) /, marker("plugins-reloaded")],
  ["gateway", /^gateway ready\b/, (time) => ({ time, kind: "started" })],
  [
    "gateway/hooks",
    /^loaded (\d+) internal hook handler/,
    (time, count) => ({ time, kind: "loaded", count: Number(count) }),
  ],
  [
    "hooks:loader",
    /^Failed to load hook (.+?): (.*)/s,
    (time, hook, reason) => ({ time, kind: "load-failed", hook, reason }),
  ],
  [
    "gateway/reload",
    /^config (?:hot reload|change) applied \((?:dynamic reads: )?(.*)\)$/s,
    (time, paths) => ({ time, kind: "reload-applied", paths: paths.split(", ") }),
  ],
  [
    "gateway/reload",
    /^config (?:reload|restart) failed: (?:\w*Error: )?(.*)/s,
    (time, reason) => ({ time, kind: "reload-failed", reason }),
  ],
  [
    "gateway/reload",
    /^config reload skipped \(invalid config\): (.*)/s,
    (time, issues) => ({ time, kind: "reload-failed", reason: `Invalid config: ${issues}` }),
  ],
  [
    "internal-hooks",
    /^Hook error \[(.+?)\]: (.*)/s,
    (time, event, reason) => ({ time, kind: "hook-error", event, reason }),
  ],
];

/** What a line of the gateway's log says about hooks; null for any other line, however malformed. */
export function parseLogLine(line: string): LogEntry | null {
  const entry = parseLogLineOrMarker(line);
  return entry?.kind === "marker" ? null : entry;
}

export function parseLogLineOrMarker(line: string): LogEntry | LogMarker | null {
  const record = logRecord.safeParse(parseJson(line)).data;
  if (!record) return null;
  for (const [subsystem, pattern, read] of rules) {
    const match = record._meta.name === `{"subsystem":"${subsystem}"}` && pattern.exec(record[1]);
    if (match) return read(record._meta.date, ...match.slice(1));
  }
  return null;
}
