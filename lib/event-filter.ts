import type { Json } from "./settings";
import type { TimelineEvent, TimelineFilter } from "./timeline";

/** What the store's queries decide, for a row that is already at hand. */
export function matchesFilter(event: TimelineEvent, filter: TimelineFilter): boolean {
  const time = Date.parse(event.time);
  const { hooks, outcomes, from = -Infinity, to = Infinity } = filter;
  return (
    time >= from &&
    time < to &&
    (event.failed || !filter.errorsOnly) &&
    (allows(filter.events, event.event) || allows(filter.events, familyOf(event.event))) &&
    allows(filter.kinds, event.kind) &&
    allows(filter.agents, event.session?.agent ?? null) &&
    allows(filter.channels, event.channel) &&
    allows(filter.sessions, event.sessionKey) &&
    (!(hooks?.length || outcomes?.length) ||
      event.runs.some((run) => allows(hooks, run.hook) && allows(outcomes, run.outcome))) &&
    hasWords(event, searchWords(filter.search))
  );
}

function allows(values: string[] | undefined, value: string | null): boolean {
  return !values?.length || (value !== null && values.includes(value));
}

function hasWords(event: TimelineEvent, words: string[]): boolean {
  if (words.length === 0) return true;
  const text = searchText(event);
  return words.every((word) => text.includes(word));
}

export function familyOf(event: string): string {
  return event.split(":", 1)[0] ?? event;
}

export function searchWords(search = ""): string[] {
  return [...new Set(foldForSearch(search).split(/\s+/).filter(Boolean))];
}

/** All that a search looks in. The context's field names are left out, since every row has them. */
export function searchText({ event, sessionKey, channel, detail, runs, context }: TimelineEvent): string {
  const parts = [event, sessionKey, channel, detail];
  for (const run of runs)
    parts.push(run.hook, run.error, run.reason ?? null, ...run.messages, ...(run.changed ?? []));
  addValues(context, parts);
  return foldForSearch([...new Set(parts)].filter(Boolean).join("\n"));
}

function addValues(value: Json, parts: (string | null)[]): void {
  if (value === null || typeof value === "boolean") return;
  if (typeof value !== "object") parts.push(String(value));
  else for (const inner of Object.values(value)) addValues(inner, parts);
}

/**
 * SQLite folds only ASCII, macOS decomposes Hangul, a Greek sigma's small form depends on its place in the
 * word, and the driver keeps neither a NUL nor half a surrogate pair.
 */
export function foldForSearch(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replace(/[\0\p{Surrogate}\uFFFE\uFFFF]/gu, "\uFFFD");
}
