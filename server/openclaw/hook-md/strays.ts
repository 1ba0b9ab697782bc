import { parseValue } from "@/server/changes/json5/values";
import { nearest } from "@/server/wording";
import { asRecord, type Written } from "./manifest";

/** Events that stand where OpenClaw does not look. */
export interface Stray {
  /** From the top of the frontmatter. */
  path: string[];
  events: string[];
}

const looksLikeEvents = (key: string) =>
  /^(events?|on|triggers?)$/i.test(key) || nearest(key, ["events"]) !== undefined;

/** Every field as a value. `fields` holds a structured one as text. */
export function valuesOf({ fields, overruled }: Written): Record<string, unknown> {
  const valueOf = (text: string): unknown => {
    try {
      return /^[[{]/.test(text) ? parseValue(text) : text;
    } catch {
      return text;
    }
  };
  return Object.fromEntries([...fields].map(([key, text]) => [key, overruled.get(key) ?? valueOf(text)]));
}

/** Nothing for prose, such as `trigger: when a session ends`. */
function eventsIn(value: unknown): string[] {
  const items: unknown[] = Array.isArray(value) ? value : typeof value === "string" ? value.split(",") : [];
  const words = items.map((item) => (typeof item === "string" ? item.trim() : " ")).filter(Boolean);
  return words.every((word) => /^[\w*.:/-]+$/.test(word) && !/^(true|false)$/.test(word)) ? words : [];
}

export function straysIn(written: Written): Stray[] {
  const section = written.section && ["metadata", written.section.key].join();
  const search = (value: unknown, path: string[]): Stray[] =>
    Object.entries(Array.isArray(value) ? {} : (asRecord(value) ?? {})).flatMap(([key, member]) => {
      const takesAnySpelling = ["", "metadata", section].includes(path.join());
      const isMeant = takesAnySpelling ? looksLikeEvents(key) : key === "events";
      const events = isMeant && !(key === "events" && path.join() === section) ? eventsIn(member) : [];
      if (events.length > 0) return [{ path: [...path, key], events }];
      return path.length < 2 ? search(member, [...path, key]) : [];
    });
  return search(valuesOf(written), []);
}

/** The events that the author evidently meant, from wherever they stand unread. */
export function misplacedEvents(written: Written): string[] {
  return [...new Set(straysIn(written).flatMap(({ events }) => events))];
}
