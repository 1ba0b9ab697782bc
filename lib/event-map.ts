import type { Verdict } from "./hook";
import type { EventCount } from "./runs";

/** What a program's release does for one event. */
export interface EventFacts {
  name: string;
  /** Its place in the life cycle, such as "A message arrives". */
  stage: string;
  when: string;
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
  /** A few words each, beside its name. */
  traits: string[];
  /** What an open row says of it, under these titles. */
  about: { title: string; text: string }[];
  /** Those that run, in their order, and then those that do not. */
  listeners: Listener[];
  seen: { channel: string | null; count: number; lastTime: number }[];
  /** Nothing but the recorder sees it, so without that a count of none says nothing. */
  needsRecorder: boolean;
  gaps: Gap[];
}

export interface EventMap {
  events: MappedEvent[];
  /** How the listeners' order is known. Null where they all run at once. */
  order: "observed" | "predicted" | null;
  /** Whether all events share their channels, so that each can have a column. */
  sharesChannels: boolean;
}

/** What a row of the timeline cannot say by itself. */
export interface EventExplanation {
  /** What becomes of the runs' `messages`. */
  replies: { delivered: boolean; note: string } | null;
  /** The hooks that listen to the event and did not run. Empty unless the row is traced. */
  idle: { id: string; name: string; reason: string }[];
}

/** One event's counts, the highest first. */
export function seenOf(counts: EventCount[], name: string): MappedEvent["seen"] {
  return counts
    .filter(({ event }) => event === name)
    .map(({ channel, count, lastTime }) => ({ channel, count, lastTime }))
    .sort((a, b) => b.count - a.count);
}

export const listenersTitle = (order: EventMap["order"]) =>
  order ? `Listeners, in ${order} order` : "Listeners, which run side by side";
