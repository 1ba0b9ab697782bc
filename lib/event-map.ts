import type { Verdict } from "./hook";

/** What a program's release does for one event. */
export interface EventFacts {
  name: string;
  /** Its place in the life cycle, such as "A message arrives". */
  stage: string;
  when: string;
  /** Whether the program waits for the handlers, so that a slow one holds it up. */
  awaited: boolean;
  /** What becomes of the replies that handlers push. */
  replies: { delivered: boolean; note: string };
  fields: { name: string; type: string; note: string; optional?: boolean }[];
  /** Where it does not fire, though people expect it to. */
  caveats: string[];
}

export interface Listener {
  /** The id of a hook in the report, unless the recorder alone knows it or cannot name it. */
  id: string | null;
  name: string;
  /** Null along with `id`. */
  verdict: Verdict | null;
  /** Why it will not run, or null if it will. */
  idle: string | null;
}

/** Something that the counts suggest a hook is missing. */
export interface Gap {
  /** Where the event was never seen, if that is the gap. */
  channels: string[];
  /** A warning where a hook is likely to be missing out. */
  severity: "warning" | "info";
  text: string;
}

export interface MappedEvent extends EventFacts {
  /** Those that run, in their order, and then those that do not. */
  listeners: Listener[];
  seen: { channel: string | null; count: number; lastTime: number }[];
  /** Nothing but the recorder sees it, so without that a count of none says nothing. */
  needsRecorder: boolean;
  gaps: Gap[];
}

export interface EventMap {
  events: MappedEvent[];
  order: "observed" | "predicted";
}

/** What a row of the timeline cannot say by itself. */
export interface EventExplanation {
  replies: EventFacts["replies"] | null;
  /** The hooks that listen to the event and did not run. Empty unless the row is traced. */
  idle: { id: string; name: string; reason: string }[];
}
