import { setImmediate } from "node:timers/promises";
import { stringify } from "csv-stringify/sync";
import type { Run, TimelineEvent, TimelineFilter } from "@/lib/timeline";
import type { Timeline } from "./timeline";

const PAGE_SIZE = 500;

/** Every row that matches and was stored by `revision`, newest first. Only a page is in memory at a time. */
export async function* matchingEvents(
  timeline: Pick<Timeline, "page">,
  filter: TimelineFilter,
  revision: number,
): AsyncGenerator<TimelineEvent> {
  let cursor: string | null = null;
  do {
    const page = await timeline.page({ ...filter, cursor, limit: PAGE_SIZE });
    // A row's id is the revision at which it was inserted.
    yield* page.events.filter(({ id }) => id <= revision);
    cursor = page.nextCursor;
    await setImmediate();
  } while (cursor);
}

/** JSON.stringify leaves C1 controls and bidi marks as they are, and a terminal would obey them. */
export function jsonLine(event: TimelineEvent): string {
  const escaped = JSON.stringify(event).replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `${escaped}\n`;
}

/** A line for each thing that `tell` says of a run, after its hook's name. */
function byRun({ runs }: TimelineEvent, tell: (run: Run) => string[]): string {
  return runs.flatMap((run) => tell(run).map((told) => `${run.hook ?? "unknown"}: ${told}`)).join("\n");
}

const COLUMNS: Record<string, (event: TimelineEvent) => string | number | null | undefined> = {
  id: ({ id }) => id,
  time: ({ time }) => time,
  event: ({ event }) => event,
  kind: ({ kind }) => kind,
  agent: ({ session }) => session?.agent,
  channel: ({ channel }) => channel,
  session: ({ sessionKey }) => sessionKey,
  failed: ({ failed }) => String(failed),
  runs: (event) =>
    byRun(event, ({ outcome, durationMs }) => [
      durationMs === null ? outcome : `${outcome} ${durationMs} ms`,
    ]),
  errors: (event) => byRun(event, ({ error }) => (error === null ? [] : [error])),
  replies: (event) => byRun(event, ({ reason, messages }) => (reason ? [reason, ...messages] : messages)),
  detail: ({ detail }) => detail,
  sources: ({ sources }) => sources.join("\n"),
  context: ({ context }) => JSON.stringify(context),
};

function csvRecord(cells: unknown[]): string {
  return stringify([cells], {
    record_delimiter: "windows",
    escape_formulas: true,
    // Where spreadsheets split at semicolons, one in unquoted text would begin a new cell.
    quoted_string: true,
    // Some spreadsheets trim a cell before they look for a formula.
    cast: { string: (text) => text.replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, " ").trim() },
  });
}

export const CSV_HEADER = csvRecord(Object.keys(COLUMNS));

export function csvLine(event: TimelineEvent): string {
  return csvRecord(Object.values(COLUMNS).map((cell) => cell(event)));
}
