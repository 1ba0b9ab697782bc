import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { matchesFilter } from "@/lib/event-filter";
import { formatDuration } from "@/lib/event-text";
import { describeChanges, toolOf } from "@/lib/typed-runs";
import type { Run, TimelineEvent, TimelineFilter } from "@/lib/timeline";
import { CSV_HEADER, csvLine, jsonLine, matchingEvents } from "@/server/timeline/export";
import type { Timeline } from "@/server/timeline/timeline";
import type { HistoryVisit } from "./commands";
import { showingProgress } from "./import-progress";
import { paint, plain, print } from "./terminal";

/** A printed line cannot be amended, so a new row gets a moment for its errors to join it. */
const SETTLE_MS = 200;

/** How many rows are remembered that a later merge may give cause to print. */
const MAX_AWAITED = 50_000;

export interface EventsOptions {
  timeline: Timeline;
  sources: Pick<HistoryVisit["sources"], "catchUp" | "follow">;
  whenEmpty: string;
  limit: number;
  filter?: TimelineFilter;
  follow?: boolean;
  json?: boolean;
  csv?: boolean;
  signal?: AbortSignal;
}

const isRunning = ({ runs }: TimelineEvent) => runs.some(({ outcome }) => outcome === "running");

/** `hookscope events`. The caller closes the sources and the timeline. */
export async function printEvents(options: EventsOptions) {
  const { timeline, sources, limit, filter = {}, follow, json, csv, signal } = options;
  const line = json ? jsonLine : csv ? csvLine : textLine;
  async function show(event: TimelineEvent): Promise<void> {
    if (!process.stdout.write(line(event)))
      await once(process.stdout, "drain", { signal }).catch(() => undefined);
  }
  await showingProgress(timeline, sources.catchUp(), signal);
  if (signal?.aborted) return;
  if (csv) process.stdout.write(CSV_HEADER);

  const revision = await timeline.revision();
  /** By id, whether the row was printed while it ran. */
  const awaited = new Map<number, boolean>();
  if (follow) {
    for await (const { id } of matchingEvents(timeline, { outcomes: ["running"] }, revision))
      awaited.set(id, false);
  }

  let shown = 0;
  for await (const event of matchingEvents(timeline, filter, revision)) {
    if (shown >= limit || signal?.aborted) break;
    await show(event);
    shown += 1;
    if (isRunning(event)) awaited.set(event.id, true);
    else awaited.delete(event.id);
  }

  if (follow) {
    sources.follow();
    for await (const { event, isNew } of changes(timeline, revision, signal)) {
      if (!isNew && !awaited.has(event.id)) continue;
      if (awaited.get(event.id) && isRunning(event)) continue;
      const matches = matchesFilter(event, filter);
      if (matches) await show(event);
      if (matches && !isRunning(event)) awaited.delete(event.id);
      else awaited.set(event.id, matches);
      if (awaited.size > MAX_AWAITED) dropOlderHalf(awaited);
    }
  } else if (shown === 0 && limit > 0 && !json && !csv) {
    const isEmpty = (await timeline.page({ limit: 1 })).events.length === 0;
    print(isEmpty ? options.whenEmpty : "No event matches.");
  }
}

function dropOlderHalf(rows: Map<number, unknown>): void {
  for (const id of [...rows.keys()].slice(0, rows.size / 2)) rows.delete(id);
}

/** The rows inserted or merged after a revision. `isNew` the first time that an inserted one comes. */
async function* changes(timeline: Timeline, after: number, signal?: AbortSignal) {
  let wake = (): void => undefined;
  const onChange = () => wake();
  const stopListening = timeline.onChange(onChange);
  signal?.addEventListener("abort", onChange);
  try {
    let revision = after;
    while (!signal?.aborted) {
      const changed = new Promise<void>((resolve) => (wake = resolve));
      if ((await timeline.revision()) === revision) await changed;
      await setTimeout(SETTLE_MS, undefined, { signal }).catch(() => undefined);

      const known = revision;
      const told = new Set<number>();
      // The revision also rises for other targets' rows, so it may be past the last change here.
      const latest = await timeline.revision();
      for (let batch; (batch = await timeline.changesSince(revision)).length > 0;) {
        for (const event of batch) {
          yield { event, isNew: event.id > known && !told.has(event.id) };
          told.add(event.id);
          revision = event.revision;
        }
      }
      revision = Math.max(revision, latest);
    }
  } finally {
    stopListening();
    signal?.removeEventListener("abort", onChange);
  }
}

/** Swedish dates read 2026-01-31 23:59:59. */
const localTime = new Intl.DateTimeFormat("sv-SE", { dateStyle: "short", timeStyle: "medium" });

/** Some session keys spell out their channel already. */
function originOf({ sessionKey, channel }: TimelineEvent): string {
  const session = sessionKey ?? "unknown session";
  return channel && !session.split(":").includes(channel) ? `${session} · ${channel}` : session;
}

function textLine(event: TimelineEvent): string {
  const name = paint(event.failed ? "bad" : "strong", plain(event.event).padEnd(22));
  const subject = plain(event.detail ?? [toolOf(event), originOf(event)].filter(Boolean).join(" · "));
  const about = event.kind === "test" ? `${paint("expected", "[test]")} ${subject}` : subject;
  const columns = [paint("off", localTime.format(new Date(event.time))), name, about];
  return `${[...columns, event.runs.map(describeRun).join(", ")].join("  ").trimEnd()}\n`;
}

function describeRun({ hook, outcome, durationMs, error, reason, changed }: Run): string {
  const why = error ?? reason ?? (changed && describeChanges(changed));
  const tone =
    outcome === "ok" ? "good" : outcome === "expected" || outcome === "running" ? "expected" : "bad";
  const took = durationMs === null ? "" : ` ${formatDuration(durationMs)}`;
  return `${plain(hook ?? "unnamed hook")} ${paint(tone, outcome)}${took}${why ? `: ${plain(why)}` : ""}`;
}
