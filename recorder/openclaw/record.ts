import type { EventRecord, Json, RecordedRun } from "./format";
import { quoteHider } from "./quotes";
import type { Run, Trace } from "./trace";

type Mask = (text: string) => string;

// In characters. Even if every one needs a six-byte escape, a line stays under the console's 1 MiB.
const MAX_STRING = 4000;
const CONTEXT_BUDGET = 24_000;
const RUNS_BUDGET = 48_000;
/** What a string keeps once its budget is spent, so that ids and the gist of an error survive. */
const MIN_STRING = 100;
const MAX_LIST = 50;

/** Masks before it cuts, as half a secret would no longer match. */
function cutter(mask: Mask, budget: number) {
  let room = budget;
  return (text: string, onCut?: () => void) => {
    const masked = mask(text);
    const limit = Math.max(MIN_STRING, Math.min(MAX_STRING, room));
    room -= Math.min(masked.length, limit);
    if (masked.length <= limit) return masked;
    onCut?.();
    return `${masked.slice(0, limit).replace(/[\ud800-\udbff]$/, "")}…`;
  };
}

const round = (ms: number) => Math.round(ms * 1000) / 1000;

function toRun({ identity, began, result }: Run, origin: number, cut: Mask, cutName: Mask): RecordedRun {
  const cutAll = (list: string[], cutOne = cut) => [
    ...list.slice(0, MAX_LIST).map((text) => cutOne(text)),
    ...(list.length > MAX_LIST ? [`… and ${list.length - MAX_LIST} more`] : []),
  ];
  const { outcome, durationMs, error, stack, messages, files, reason, changed, overruled } = result;
  return {
    hook: identity.name(),
    plugin: identity.plugin,
    startMs: round(began - origin),
    outcome,
    durationMs: durationMs && round(durationMs),
    error: error && cut(error),
    stack: stack && cut(stack),
    loadedAt: outcome === "error" ? identity.loadedAt : undefined,
    reason: reason && cut(reason),
    changed: changed && cutAll(changed, cutName),
    overruled: overruled && cutAll(overruled, cutName),
    messages: messages && cutAll(messages),
    files: files && {
      added: cutAll(files.added),
      removed: cutAll(files.removed),
      malformed: cutAll(files.malformed),
    },
  };
}

/** What goes to disk: secrets masked, and sizes capped. */
export function toRecord(trace: Trace, mask: Mask): EventRecord {
  const omitted = Object.fromEntries(Object.entries(trace.omitted).map(([at, entry]) => [mask(at), entry]));
  let hideQuotes: Mask | undefined;
  const unquote: Mask = (text) => (hideQuotes ??= quoteHider(trace.withheld.map(mask)))(mask(text));
  const cut = cutter(mask, CONTEXT_BUDGET);
  const cutRun = cutter(unquote, RUNS_BUDGET);

  function clean(value: Json, at: string): Json {
    if (typeof value === "string") {
      // A channel's error may quote the message that it could not send.
      const text = at === "error" ? unquote(value) : value;
      return cut(text, () => (omitted[at] = { why: "size", length: value.length }));
    }
    if (Array.isArray(value)) return value.map((member, index) => clean(member, `${at}.${index}`));
    return typeof value === "object" && value !== null ? cleanFields(value, `${at}.`) : value;
  }

  function cleanFields(fields: Record<string, Json>, prefix: string) {
    const cleaned: Record<string, Json> = {};
    for (const [key, value] of Object.entries(fields)) {
      const name = mask(key);
      cleaned[name] = clean(value, prefix + name);
    }
    return cleaned;
  }

  return {
    type: trace.type,
    number: trace.number,
    version: trace.version,
    time: trace.time,
    event: cut(trace.event),
    sessionKey: trace.sessionKey && cut(trace.sessionKey),
    context: cleanFields(trace.context, ""),
    omitted,
    runs: trace.runs?.map((run) => toRun(run, trace.origin, cutRun, cut)),
  };
}
