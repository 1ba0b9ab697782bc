import { setTimeout } from "node:timers/promises";
import type { Run, TimelineEvent } from "@/lib/timeline";
import type { Sources } from "@/server/openclaw/timeline/sources";
import type { Timeline } from "@/server/timeline/timeline";
import { paint, plain, print } from "./terminal";

const PAGE_SIZE = 500;

/** A printed line cannot be amended, so a new row gets a moment for its errors to join it. */
const SETTLE_MS = 200;

export interface EventsOptions {
  timeline: Timeline;
  sources: Pick<Sources, "catchUp" | "follow">;
  limit: number;
  /** Only this agent's sessions. */
  agent?: string;
  follow?: boolean;
  json?: boolean;
  signal?: AbortSignal;
}

/** `hookscope events`. The caller closes the sources and the timeline. */
export async function printEvents(options: EventsOptions) {
  const { timeline, sources, limit, agent, follow, json, signal } = options;
  const isWanted = (event: TimelineEvent) => agent === undefined || event.session?.agent === agent;
  const show = (event: TimelineEvent) => print(json ? asJson(event) : asText(event));
  await sources.catchUp();

  const revision = await timeline.revision();
  let shown = 0;
  for await (const event of history(timeline, revision)) {
    if (shown >= limit || signal?.aborted) break;
    if (!isWanted(event)) continue;
    show(event);
    shown += 1;
  }

  if (follow) {
    sources.follow();
    for await (const event of arrivals(timeline, revision, signal)) if (isWanted(event)) show(event);
  } else if (shown === 0 && limit > 0 && !json) {
    print("No events yet. Commands such as /new are logged while the command-logger hook is on.");
  }
}

/** The rows that existed at a revision. A row's id is the revision at which it was inserted. */
async function* history(timeline: Timeline, revision: number): AsyncGenerator<TimelineEvent> {
  let cursor: string | null = null;
  do {
    const page = await timeline.page({ cursor, limit: PAGE_SIZE });
    yield* page.events.filter(({ id }) => id <= revision);
    cursor = page.nextCursor;
  } while (cursor);
}

/** The rows inserted after a revision, each once however often it is merged. */
async function* arrivals(timeline: Timeline, after: number, signal?: AbortSignal) {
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
          if (event.id > known && !told.has(event.id)) yield event;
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

/** JSON.stringify leaves C1 controls and bidi marks as they are, and a terminal would obey them. */
function asJson(event: TimelineEvent): string {
  return JSON.stringify(event).replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Swedish dates read 2026-01-31 23:59:59. */
const localTime = new Intl.DateTimeFormat("sv-SE", { dateStyle: "short", timeStyle: "medium" });

function asText(event: TimelineEvent): string {
  const name = paint(event.failed ? "bad" : "strong", plain(event.event).padEnd(17));
  const about = plain(event.detail ?? event.sessionKey ?? "unknown session");
  const columns = [paint("off", localTime.format(new Date(event.time))), name, about];
  return [...columns, event.runs.map(describeRun).join(", ")].join("  ").trimEnd();
}

function describeRun({ hook, outcome, error }: Run): string {
  const tone =
    outcome === "ok" ? "good" : outcome === "expected" || outcome === "running" ? "expected" : "bad";
  return `${plain(hook ?? "unnamed hook")} ${paint(tone, outcome)}${error ? `: ${plain(error)}` : ""}`;
}
