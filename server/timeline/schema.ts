import type { DatabaseSyncInstance } from "@photostructure/sqlite";
import type { Generated } from "kysely";
import type { Outcome } from "@/lib/timeline";

/**
 * Step N takes a database from `user_version` N to N + 1. Released steps never change: add another.
 *
 * `events.sightings` is the record. The columns beside it, `shapes`, `runs`, `marks` and `segments`
 * are derived from it, so a later step can rebuild them or derive more.
 */
export const migrations: (string | ((sqlite: DatabaseSyncInstance) => string))[] = [
  `
  create table targets (
    id integer primary key,
    name text not null unique,
    reset_at integer not null default 0,
    forgotten_until integer
  ) strict;

  -- One row. It outlives deleted events, so neither a revision nor an id is ever used twice.
  create table counter (revision integer not null) strict;
  insert into counter values (0);

  create table events (
    id integer primary key,
    target integer not null,
    revision integer not null,
    time integer not null,
    stored integer not null,
    shape integer not null,
    session_key text,
    sources text not null,
    search text not null,
    replaces text not null,
    sightings text not null
  ) strict;
  create index events_by_time on events (target, time, id, shape);
  create index events_by_revision on events (target, revision);
  create index events_by_shape on events (shape, time);
  create index events_by_session on events (target, session_key, time, shape);

  create table shapes (
    id integer primary key,
    target integer not null,
    signature text not null,
    kind text not null,
    name text not null,
    family text not null,
    agent text,
    channel text,
    failed integer not null,
    traced integer not null,
    running integer not null,
    runs text not null,
    count integer not null,
    unique (target, signature)
  ) strict;
  create index shapes_by_name on shapes (target, name, traced);
  create index shapes_running on shapes (target, running);

  create table tallies (
    target integer not null,
    hour integer not null,
    shape integer not null,
    count integer not null,
    primary key (target, hour, shape)
  ) strict, without rowid;

  create table runs (
    target integer not null,
    hook text not null,
    time integer not null,
    event integer not null,
    position integer not null,
    name text not null,
    outcome text not null,
    duration_ms real,
    cause text,
    primary key (target, hook, time, event, position)
  ) strict, without rowid;
  create index runs_failed on runs (target, hook, time, cause) where cause is not null;

  create table latest (
    target integer not null,
    kind text not null,
    name text not null,
    time integer not null,
    revision integer not null,
    primary key (target, kind, name)
  ) strict, without rowid;
  create index latest_by_time on latest (target, kind, time);

  create table marks (
    target integer not null,
    name text not null,
    role text not null,
    time integer not null,
    event integer not null,
    primary key (target, name, role, time, event)
  ) strict, without rowid;

  create table aliases (
    id integer primary key,
    target integer not null,
    event integer not null
  ) strict;

  create table cursors (
    target integer not null references targets,
    path text not null,
    state text not null,
    primary key (target, path)
  ) strict, without rowid;
  `,
  `
  create table outbox (
    target integer primary key references targets,
    since integer not null,
    passed integer not null,
    held text not null,
    claimed integer not null
  ) strict;
  `,
  // The rows that are there already are packed when their target is next opened.
  (sqlite) => `
  ${dropVirtualTables(sqlite)}
  drop table tallies;
  -- Each commit rewrote a page of it for every session in the batch, which was a third of an import's time.
  drop index events_by_session;

  create table segments (
    id integer primary key,
    target integer not null,
    oldest integer not null,
    newest integer not null,
    has_removed integer not null default 0
  ) strict;
  create index segments_by_target on segments (target, id);

  create table segment_parts (
    segment integer not null references segments on delete cascade,
    name text not null,
    data blob not null,
    primary key (segment, name)
  ) strict;
  `,
];

/** Each target had a full-text index, named after its id. */
function dropVirtualTables(sqlite: DatabaseSyncInstance): string {
  const tables = sqlite
    .prepare("select name from sqlite_schema where sql like 'create virtual table%'")
    .all();
  return (tables as { name: string }[]).map(({ name }) => `drop table ${name};`).join("");
}

export interface TargetRow {
  id: Generated<number>;
  name: string;
  /** The revision at which its user last deleted rows. A feed from before then must start afresh. */
  reset_at: Generated<number>;
  /** The time of the newest row ever deleted. A log that is read again must not bring such rows back. */
  forgotten_until: number | null;
}

export interface EventRow {
  /** The revision at which the row was inserted. */
  id: number;
  target: number;
  revision: number;
  /** Epoch milliseconds: when it happened, and when this revision was written. */
  time: number;
  stored: number;
  shape: number;
  session_key: string | null;
  /** JSON: the names of the sources. */
  sources: string;
  /** The searchable text, folded. */
  search: string;
  /** JSON: the ids of the rows that were merged into this one. */
  replaces: string;
  /** JSON: a `Happening`. */
  sightings: string;
}

/** What many rows have in common. A history has few shapes, so most filters are decided on these alone. */
export interface Shape {
  kind: string;
  name: string;
  family: string;
  agent: string | null;
  channel: string | null;
  failed: 0 | 1;
  traced: 0 | 1;
  running: 0 | 1;
  /** JSON: each run's `[hook, outcome]`. */
  runs: string;
}

/** A named hook's run that was observed to end. */
export interface RunRow {
  target: number;
  hook: string;
  /** The event's time, id and name. */
  time: number;
  event: number;
  position: number;
  name: string;
  outcome: Outcome;
  duration_ms: number | null;
  /** For a run that failed. Equal for errors that differ only in numbers and ids. */
  cause: string | null;
}

/** A moment inside an event, by which later sightings find its row. */
export interface Mark {
  /** `throw`: a traced run's, not yet seen in a log. `paired` and `loose`: a logged error, placed for good or not. */
  role: "end" | "throw" | "paired" | "loose";
  time: number;
}

export interface Tables {
  targets: TargetRow;
  counter: { revision: number };
  events: EventRow;
  shapes: Shape & { id: Generated<number>; target: number; signature: string; count: number };
  /** Holds the rows after the segment before it, up to the revision `id`. `oldest` and `newest` are times. */
  segments: { id: number; target: number; oldest: number; newest: number; has_removed: Generated<0 | 1> };
  segment_parts: { segment: number; name: string; data: Uint8Array };
  runs: RunRow;
  /** Each hook's and recent session's newest time, and the revision at which its rows or runs last changed. */
  latest: { target: number; kind: "session" | "hook"; name: string; time: number; revision: number };
  marks: Mark & { target: number; name: string; event: number };
  /** Where each row that was merged away went. */
  aliases: { id: number; target: number; event: number };
  /** How far each log has been read. `state` is the JSON of a `Cursor`. */
  cursors: { target: number; path: string; state: string };
  /**
   * How far the export has come: past every row up to the id `passed`, but for the JSON list `held`.
   * `claimed` is when a process took the batch that it is still sending, or 0.
   */
  outbox: { target: number; since: number; passed: number; held: string; claimed: number };
}
