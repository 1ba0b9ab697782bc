import type { Json } from "@/lib/settings";
import type { Omission, RowKind, Run, Session } from "@/lib/timeline";

/**
 * What one source saw of one happening. Sightings are stored as JSON in this shape and rows are made
 * from them, so a later release may add optional fields but must not rename or redefine any.
 */
export interface Sighting {
  source: string;
  /** Epoch milliseconds. */
  time: number;
  /**
   * What `time` marks: the event's own timestamp, a moment while its handlers ran, or one after they
   * had all returned. A source that reports from `during` an event does not know its session.
   */
  moment: "start" | "during" | "end";
  kind: RowKind;
  event: string;
  sessionKey?: string;
  session?: Session;
  channel?: string;
  /** For a source that tells of one event several times as it goes on. The highest version stands. */
  serial?: { life: string; number: number; version: number };
  /** Begins a life of this source, so that any run which an earlier life left `running` never ended. */
  begins?: string;
  /** Ends a life of this source, and with it any run that it left `running`. */
  ends?: string;
  runs?: SeenRun[];
  /** `runs` is every handler that ran. It then stands in place of what other sources say of runs. */
  traced?: boolean;
  /** For a notice. An event has failed when one of its runs has. */
  failed?: boolean;
  detail?: string;
  context?: Record<string, Json>;
  omitted?: Record<string, Omission>;
  /** What the source needs in order to add to this sighting later. No row shows it. */
  notes?: unknown;
}

/** What the source does not know of a run is left out, which keeps the history small. */
export type SeenRun = Pick<Run, "hook" | "outcome"> & Partial<Run>;

/** The sightings of one happening. The first is the most exact, and gives the row its time. */
export type Happening = [Sighting, ...Sighting[]];

/** Equal for a sighting that is reported again, as when two consoles listen to one stream. */
export function identityOf({ source, time, event, sessionKey, detail, runs, serial }: Sighting): string {
  const errors = runs?.flatMap((run) => run.error ?? []);
  return JSON.stringify([source, time, event, sessionKey, detail, errors, serial]);
}
