import { createHash } from "node:crypto";
import type { Outcome } from "@/lib/timeline";
import type { Ledger } from "@/server/timeline/ledger";
import type { SeenRun, Sighting } from "@/server/timeline/sighting";

export const SOURCE = "recorder";

/** A hook that may have run for an event. */
export interface Listener {
  id: string;
  /** Of each text by which a record may name it. Commands hold secrets, so those are not kept. */
  labels: string[];
  async?: true;
  /** An HTTP or MCP hook. */
  remote?: true;
  /** By the files, it does not run. A record that names it is still its own. */
  idle?: true;
  timeoutMs: number;
}

interface Notes {
  /** Equal for every copy of one event's input. */
  fingerprint: string;
  project: string;
  listeners: Listener[];
  /** The spool's records that the row holds, by who wrote them: `observer`, or a traced command's digest. */
  records: Record<string, string>;
  /** The transcript's results that are in `runs` with no hook, or were matched by elimination. */
  unnamed: string[];
}

export type Row = Sighting &
  Required<Pick<Sighting, "serial" | "sessionKey" | "runs" | "context">> & { notes: Notes };

export const digest = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 12);

/** Where records of one run disagree, the later in this list knows more. */
const RANK: Outcome[] = ["expected", "running", "ok", "error", "timeout", "blocked"];

const defined = <Value extends object>(value: Value) =>
  Object.fromEntries(Object.entries(value).filter(([, member]) => member !== undefined)) as Value;

/** Adds what is known of a hook's run. An `exact` record's figures replace those that are there. */
export function addRun(row: Row, found: SeenRun, { exact = false } = {}): void {
  const run = defined(found);
  const index = run.hook === null ? -1 : row.runs.findIndex(({ hook }) => hook === run.hook);
  const known = row.runs[index];
  if (!known) {
    row.runs.push(run);
    return;
  }
  const { outcome, error } = RANK.indexOf(run.outcome) > RANK.indexOf(known.outcome) ? run : known;
  row.runs[index] = defined({ ...known, ...run, ...(!exact && known), outcome, error });
}

/** The rows that one transaction works on. It writes back those that end up different. */
export class Rows {
  private readonly held = new Map<string, { row: Row; was: string }>();

  constructor(private readonly ledger: Ledger) {}

  /** Oldest first. */
  async between(session: string, from: number, to: number): Promise<Row[]> {
    for (const sighting of await this.ledger.read(session, from, to)) {
      const row = sighting as Row;
      if (sighting.source === SOURCE && sighting.notes && !this.held.has(row.serial.life))
        this.held.set(row.serial.life, { row, was: JSON.stringify(row) });
    }
    return [...this.held.values()]
      .map(({ row }) => row)
      .filter(({ sessionKey, time }) => sessionKey === session && time >= from && time <= to)
      .sort((a, b) => a.time - b.time);
  }

  add(row: Row): Row {
    this.held.set(row.serial.life, { row, was: "" });
    return row;
  }

  save(): Promise<void> {
    const changed = [...this.held.values()].filter(({ row, was }) => JSON.stringify(row) !== was);
    return this.ledger.add(
      changed.map(({ row }) => ({ ...row, serial: { ...row.serial, version: row.serial.version + 1 } })),
    );
  }
}
