import type { Generated } from "kysely";
import type { Outcome } from "@/lib/timeline";

/**
 * Step N takes a database from `user_version` N to N + 1. Released steps never change: add another.
 *
 * `events.sightings` is the record. The columns beside it and the `runs` table are derived from it, for
 * sorting, filtering and counting, so a later step can rebuild them or derive more.
 */
export const migrations = [
  `
  create table targets (
    id integer primary key,
    name text not null unique
  ) strict;

  -- One row. It outlives deleted events, so neither a revision nor an id is ever used twice.
  create table counter (revision integer not null) strict;
  insert into counter values (0);

  create table events (
    id integer primary key,
    target integer not null references targets,
    revision integer not null,
    time integer not null,
    kind text not null,
    name text not null,
    session_key text,
    agent text,
    channel text,
    failed integer not null,
    sources text not null,
    search text not null,
    replaces text not null,
    sightings text not null
  ) strict;
  create index events_by_time on events (target, time);
  create index events_by_revision on events (target, revision);
  create index events_by_name on events (target, name, time, sources);
  create index events_failed on events (target, time) where failed = 1;

  create table runs (
    event integer not null references events on delete cascade,
    position integer not null,
    target integer not null,
    time integer not null,
    hook text,
    outcome text not null,
    duration_ms real,
    primary key (event, position)
  ) strict, without rowid;
  create index runs_observed on runs (target, hook, time) where outcome <> 'expected';

  create table cursors (
    target integer not null references targets,
    path text not null,
    state text not null,
    primary key (target, path)
  ) strict, without rowid;
  `,
];

export interface EventRow {
  /** The revision at which the row was inserted. */
  id: number;
  target: number;
  revision: number;
  /** Epoch milliseconds. */
  time: number;
  kind: string;
  name: string;
  session_key: string | null;
  agent: string | null;
  channel: string | null;
  failed: 0 | 1;
  /** JSON: the names of the sources. */
  sources: string;
  /** The searchable text, folded. */
  search: string;
  /** JSON: the ids of the rows that were merged into this one. */
  replaces: string;
  /** JSON: a `Happening`. */
  sightings: string;
}

export interface RunRow {
  event: number;
  position: number;
  target: number;
  /** The event's time. */
  time: number;
  hook: string | null;
  outcome: Outcome;
  duration_ms: number | null;
}

export interface Tables {
  targets: { id: Generated<number>; name: string };
  counter: { revision: number };
  events: EventRow;
  runs: RunRow;
  /** How far each log has been read. `state` is the JSON of a `Cursor`. */
  cursors: { target: number; path: string; state: string };
}
