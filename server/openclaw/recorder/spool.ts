import * as z from "zod";
import type { Json } from "@/lib/settings";
import { ownFrames } from "@/lib/stack";
import { parseJson } from "@/server/json";
import type { Log } from "@/server/timeline/log/batch";
import type { SeenRun, Sighting } from "@/server/timeline/sighting";
import { counted } from "@/server/wording";
import { epochTime, LAST_TIME } from "../gateway/time";
import { channelOf } from "../timeline/channel";
import { sessionOf, storable, type Install } from "../timeline/sightings";
import { splitAtRestart } from "../timeline/stump";

const SOURCE = "recorder";
const FORMAT = 1;
const LINE_START = '{"format"';
const DAY_MS = 24 * 60 * 60 * 1000;
/** Far deeper than the recorder writes, and shallow enough to walk. */
const MAX_DEPTH = 32;

/** These are added to a time, and the sum must still be one that the history can store. */
const span = z.number().min(-LAST_TIME).max(LAST_TIME);
const texts = z.array(z.string());

const recordedRun = z.object({
  hook: z.string().nullable(),
  plugin: z.string().optional(),
  startMs: span,
  outcome: z.enum(["ok", "error", "running", "blocked", "timeout"]),
  durationMs: span.nonnegative().optional(),
  error: z.string().optional(),
  stack: z.string().optional(),
  loadedAt: epochTime.optional(),
  messages: texts.optional(),
  files: z.object({ added: texts, removed: texts, malformed: texts }).optional(),
  reason: z.string().optional(),
  changed: texts.optional(),
  overruled: texts.optional(),
});

const omission = z.object({
  why: z.enum(["never", "text", "size"]).catch("never"),
  length: z.number().optional(),
});

const common = z.object({ boot: z.string(), time: epochTime });
const eventRecord = common.extend({
  type: z.literal(["event", "typed"]),
  number: z.int(),
  version: z.int(),
  event: z.string().min(1),
  sessionKey: z.string().optional(),
  context: z.record(z.string(), z.custom<Json>()),
  omitted: z.record(z.string(), omission),
  runs: z.array(recordedRun).optional(),
});
const spoolRecord = z.discriminatedUnion("type", [
  eventRecord,
  common.extend({ type: z.literal(["start", "stop", "load"]) }),
  common.extend({ type: z.literal("dropped"), count: z.int(), reason: z.string() }),
  common.extend({ type: z.literal("untraced"), reason: z.string() }),
]);
const KNOWN_TYPES = ["event", "typed", "start", "stop", "load", "dropped", "untraced"];

/** As much as any format is taken to keep. */
const envelope = z.object({
  format: z.int().min(FORMAT),
  type: z.string().catch(""),
  time: epochTime.catch(() => Date.now()),
});

/** The file that the recorder appends to. `onNews` is told of each line after which its state may differ. */
export function spoolLog(install: Install, file: string, onNews?: () => void): Log {
  function read(text: string): ReturnType<Log["parse"]> {
    const json = parseJson(text);
    const head = envelope.safeParse(json).data;
    if (!head) return ["unreadable"];
    if (head.format > FORMAT) return [newerFormat(head.format, head.time)];
    // A newer recorder may add kinds of record.
    if (head.type && !KNOWN_TYPES.includes(head.type)) return [];

    const record = spoolRecord.safeParse(json).data;
    if (!record) return ["unreadable"];
    if ("number" in record) return [eventSighting(install, record)];
    onNews?.();
    return noticeSightings(install, record);
  }
  return { path: file, source: SOURCE, parse: (line) => splitAtRestart(line, LINE_START, read) };
}

function notice(time: number, event: string, detail: string, failed = false): Sighting {
  return { source: SOURCE, time, moment: "start", kind: "notice", event, detail, failed };
}

/** The serial makes one row of a day's lines. */
function newerFormat(format: number, time: number): Sighting {
  const detail = `The recorder writes format ${format}, and this Hookscope reads format ${FORMAT}, so its events are skipped. Upgrade Hookscope, or run \`hookscope recorder install\` to go back to this release's recorder.`;
  return {
    ...notice(time, "recorder too new", detail, true),
    serial: { life: `format ${format}`, number: Math.floor(time / DAY_MS), version: 0 },
  };
}

function noticeSightings(
  install: Install,
  record: Exclude<z.infer<typeof spoolRecord>, { number: number }>,
): Sighting[] {
  const { time, boot } = record;
  switch (record.type) {
    case "start":
      return [{ ...notice(time, "recorder started", "Events are recorded from here on."), begins: boot }];
    case "stop":
      return [
        { ...notice(time, "recorder stopped", "Events are not recorded until it starts again."), ends: boot },
      ];
    case "dropped": {
      const detail = `The recorder lost ${counted(record.count, "event")}: ${record.reason}`;
      return [notice(time, "events dropped", storable(install, detail), true)];
    }
    case "untraced": {
      const detail = `Events are recorded without their handlers: ${record.reason}`;
      return [notice(time, "handlers not traced", storable(install, detail), true)];
    }
    case "load":
      // The gateway's log tells of each load.
      return [];
  }
}

export function eventSighting(install: Install, record: z.infer<typeof eventRecord>): Sighting {
  const { boot, number, version, time, runs, omitted } = record;
  const context = maskedFields(install, record.context, 0);
  const where = sessionOf(install, record.sessionKey);
  return {
    source: SOURCE,
    time,
    moment: "start",
    kind: record.type,
    event: storable(install, record.event),
    ...where,
    // A fired message passes as web chat, and must not make it look as if people chat there.
    channel: where.session?.kind === "scratch" ? undefined : channelIn(record, context),
    serial: { life: boot, number, version },
    traced: runs !== undefined,
    runs: runs?.map((run) => seenRun(install, run)),
    context,
    omitted,
  };
}

/** To a typed hook, `provider` is the model's, and in an agent's turn `channelId` may be a conversation. */
function channelIn({ type, event }: z.infer<typeof eventRecord>, context: Record<string, Json>) {
  if (type === "event") return channelOf(context);
  return channelOf({
    channelId: context.channel ?? (event.startsWith("message_") ? context.channelId : null) ?? null,
  });
}

// The console may know secrets that the gateway's recorder did not, so all text is masked once more.

function seenRun(install: Install, run: z.infer<typeof recordedRun>): SeenRun {
  const clean = (text: string) => storable(install, text);
  const { error, stack, messages, files, reason, changed, overruled, ...plain } = run;
  const place = stack === undefined ? undefined : ownFrames(install.mask(stack))[0]?.place;
  return {
    ...plain,
    ...(error !== undefined && { error: clean(error) }),
    ...(stack !== undefined && { stack: clean(stack) }),
    ...(place && { errorPlace: place }),
    ...(reason !== undefined && { reason: clean(reason) }),
    ...(changed && { changed: changed.map(clean) }),
    ...(overruled && { overruled: overruled.map(clean) }),
    ...(messages && { messages: messages.map(clean) }),
    ...(files && {
      files: {
        added: files.added.map(clean),
        removed: files.removed.map(clean),
        malformed: files.malformed.map(clean),
      },
    }),
  };
}

function maskedFields(install: Install, fields: Record<string, Json>, depth: number): Record<string, Json> {
  const masked = (value: Json, depth: number): Json => {
    if (typeof value === "string") return install.mask(value);
    if (typeof value !== "object" || value === null) return value;
    if (depth >= MAX_DEPTH) return "…";
    return Array.isArray(value)
      ? value.map((item) => masked(item, depth + 1))
      : maskedFields(install, value, depth + 1);
  };
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, masked(value, depth)]));
}
