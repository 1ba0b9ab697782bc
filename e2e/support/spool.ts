import { appendFileSync, mkdirSync } from "node:fs";
import path from "node:path";
import {
  SPOOL_PATH,
  type EventRecord,
  type NoticeRecord,
  type RecordedRun,
  type SpoolRecord,
} from "../../recorder/openclaw/format";

/** Below a test's home. */
export const SPOOL = path.join(".openclaw", ...SPOOL_PATH);

let lastNumber = 0;

/** A traced `command:new` that happens now. For a later version, spread it and raise `version`. */
export function recorded(fields: Partial<EventRecord> = {}): EventRecord {
  return {
    type: "event",
    number: ++lastNumber,
    version: 1,
    time: Date.now(),
    event: "command:new",
    sessionKey: "agent:main:telegram:direct:1042",
    context: {},
    omitted: {},
    runs: [],
    ...fields,
  };
}

export function ran(hook: string | null, fields: Partial<RecordedRun> = {}): RecordedRun {
  return {
    hook,
    startMs: 0,
    outcome: "ok",
    durationMs: fields.outcome === "running" ? undefined : 4,
    ...fields,
  };
}

/** The text that a recorder would write, to give as the file `SPOOL`. */
export function spoolLines(records: (EventRecord | NoticeRecord)[], boot = "test"): string {
  return records
    .map((record) => `${JSON.stringify({ format: 1, boot, ...record } satisfies SpoolRecord)}\n`)
    .join("");
}

export function appendSpool(home: string, records: (EventRecord | NoticeRecord)[], boot?: string) {
  const file = path.join(home, SPOOL);
  mkdirSync(path.dirname(file), { recursive: true });
  appendFileSync(file, spoolLines(records, boot));
}
