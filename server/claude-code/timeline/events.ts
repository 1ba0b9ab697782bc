import path from "node:path";
import { subjectOf } from "@/lib/claude-code/matcher";
import { errnoOf } from "@/server/errors";
import type { Paths } from "../model";
import { recordsText } from "../recorder/places";
import type { SpoolRecord, Trace } from "../recorder/spool";
import { SKEW_MS } from "./join";
import type { Projects } from "./listeners";
import { keptOf, parseHead, parsePayload, textsIn, type Payload } from "./payload";
import { resultOfExit, runOf, type Privacy } from "./result";
import { addRun, digest, SOURCE, type Row, type Rows } from "./row";

/** A record of the spool, with all worked out that needs no lock on the history. */
export interface Arrival {
  record: SpoolRecord;
  payload: Payload;
  /** The row that it makes if it is the first word of its event. */
  row: Row;
}

export function arrivalOf(record: SpoolRecord, projects: Projects, paths: Paths): Arrival | undefined {
  const whole = parsePayload(record.payload);
  const payload = whole ?? parseHead(record.payload);
  const project = record.project || payload?.cwd;
  if (!payload || !project || !path.isAbsolute(project)) return undefined;

  const { id, time } = record;
  const event = payload.hook_event_name;
  const mask = projects.maskOf(project);
  const { context, omitted } = keptOf(payload, recordsText(paths, time), mask);
  if (!whole) omitted["*"] = { why: "size" };
  const { listeners, due } = projects.at(project, time, payload);
  const channel = subjectOf(event, context);
  // Made of no text, so that it cannot be used to guess a prompt.
  const fingerprint = digest(JSON.stringify(keptOf(payload, false, String)));
  const kind = payload.agent_id ? "subagent" : "main";
  const row: Row = {
    source: SOURCE,
    time,
    moment: "start",
    kind: "event",
    event,
    sessionKey: payload.session_id,
    session: { agent: project, channel: null, account: null, kind, peer: null, thread: null },
    ...(channel && { channel }),
    serial: { life: id, number: 0, version: 0 },
    runs: due.map((hook) => ({ hook, outcome: "expected" })),
    context,
    omitted,
    notes: { fingerprint, project, listeners, records: {}, unnamed: [] },
  };
  return { record, payload, row };
}

/** The observer and each traced hook get the same input at the same moment, and make one row of it. */
export async function placeArrival(rows: Rows, { record, row }: Arrival): Promise<Row> {
  const writer = record.trace ? digest(record.trace.command) : "observer";
  const near = await rows.between(row.sessionKey, row.time - SKEW_MS, row.time + SKEW_MS);
  const distance = ({ time }: Row) => Math.abs(time - row.time);
  const [free] = near
    .filter(({ notes }) => notes.fingerprint === row.notes.fingerprint && !notes.records[writer])
    .sort((a, b) => distance(a) - distance(b));
  const found = near.find(({ notes }) => notes.records[writer] === record.id) ?? free ?? rows.add(row);
  found.notes.records[writer] = record.id;
  return found;
}

function isAlive(pid: number): boolean {
  try {
    return Number.isInteger(pid) && pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errnoOf(error) === "EPERM";
  }
}

const UNKNOWN_TIMEOUT_MS = 600_000;
/** By then, a process of that id is some other one. */
const OVERDUE_MS = 24 * 60 * 60 * 1000;

/** Puts a traced run in its row. False while its end is still to come. */
export function addTrace(
  row: Row,
  { record, payload }: Arrival,
  trace: Trace,
  privacy: Omit<Privacy, "inputTexts">,
): boolean {
  const named = row.notes.listeners.filter(({ labels }) => labels.includes(digest(trace.command)));
  const listener = named.length === 1 ? named[0] : undefined;
  const age = Date.now() - record.time;
  // A timeout kills the tracer with its command. One in a container may look dead from the start.
  const timeoutMs = listener?.timeoutMs ?? UNKNOWN_TIMEOUT_MS;
  const isKilled = age > OVERDUE_MS || (age > timeoutMs && !isAlive(trace.pid));
  if (!trace.end && !isKilled) {
    if (listener) addRun(row, { hook: listener.id, outcome: "running" });
    return false;
  }

  if (!listener && row.notes.unnamed.includes(record.id)) return true;
  if (!listener) row.notes.unnamed.push(record.id);
  const result = trace.end
    ? resultOfExit(row.event, trace.end, !listener?.async)
    : ({ outcome: "timeout", fault: "Timed out, or was stopped before it returned" } as const);
  const run = runOf(result, { ...privacy, inputTexts: () => (row.omitted?.["*"] ? null : textsIn(payload)) });
  addRun(row, { ...run, hook: listener?.id ?? null }, { exact: true });
  return true;
}
