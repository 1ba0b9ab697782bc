import { ROOT_CONTEXT, SpanStatusCode, trace, type Attributes } from "@opentelemetry/api";
import { millisToHrTime } from "@opentelemetry/core";
import type { Resource } from "@opentelemetry/resources";
import { TracerProvider, type ReadableSpan } from "@opentelemetry/sdk-trace";
import type { Run, TimelineEvent } from "@/lib/timeline";
import { version } from "@/package.json";
import { hashOf } from "@/server/hash";
import { isFailure } from "@/server/timeline/rows";

/** Whose events these are. */
export interface Origin {
  program: string;
  install: string;
}

/** Leaves out what is unknown or empty. */
function attributes(prefix: string, values: Record<string, unknown>): Attributes {
  const known = Object.entries(values).filter(
    ([, value]) => value !== null && value !== undefined && !(Array.isArray(value) && value.length === 0),
  );
  return Object.fromEntries(known.map(([name, value]) => [`${prefix}.${name}`, attributeValue(value)]));
}

function attributeValue(value: unknown) {
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return value;
  return Array.isArray(value) && value.every((item) => typeof item === "string")
    ? value
    : JSON.stringify(value);
}

function eventAttributes(event: TimelineEvent, origin: Origin): Attributes {
  const { id, traced, sources, channel, sessionKey, session, context } = event;
  return {
    ...attributes("hookscope", { ...origin, channel, agent: session?.agent }),
    ...attributes("hookscope.event", { id, name: event.event, traced, sources }),
    ...attributes("session", { id: sessionKey }),
    // Last, as these are what the SDK's limit on a span's attributes should drop.
    ...attributes("hookscope.context", context),
  };
}

function runAttributes(run: Run): Attributes {
  const { hook, outcome, plugin, messages, reason, exitCode, stdout, stderr, files, changed, overruled } =
    run;
  return attributes("hookscope.run", {
    ...{ hook, outcome, plugin, messages, reason, stdout, stderr, files, changed, overruled },
    observed: outcome !== "expected",
    timed: run.durationMs !== null,
    exit_code: exitCode,
  });
}

function runName({ hook, outcome }: Run): string {
  const remark = outcome === "expected" ? " (not observed)" : outcome === "running" ? " (still running)" : "";
  return (hook ?? "unknown hook") + remark;
}

/** Returns what makes an event's trace: a span for the event, and under it one for each run. */
export function createSpanMaker(resource: Resource) {
  let ended: ReadableSpan[] = [];
  let seed = "";
  let spanCount = 0;
  const id = (part: string | number, length: number) => hashOf(`${seed}\0${part}`, length);

  // It is not registered globally, or Next would add the console's own requests.
  const tracer = new TracerProvider({
    resource,
    // An event that is sent again, after an answer was lost, keeps its ids.
    idGenerator: { generateTraceId: () => id("trace", 32), generateSpanId: () => id(spanCount++, 16) },
    spanProcessors: [
      {
        onStart: () => undefined,
        onEnd: (span) => void ended.push(span),
        forceFlush: () => Promise.resolve(),
        shutdown: () => Promise.resolve(),
      },
    ],
  }).getTracer("hookscope", version);

  return (event: TimelineEvent, origin: Origin): ReadableSpan[] => {
    ended = [];
    spanCount = 0;
    seed = JSON.stringify([resource.attributes["host.name"], origin.install, event.id, event.time]);
    const time = Date.parse(event.time);
    const root = tracer.startSpan(
      event.event,
      { startTime: millisToHrTime(time), attributes: eventAttributes(event, origin) },
      ROOT_CONTEXT,
    );
    let lastEnd = time;
    for (const run of event.runs) {
      const start = time + (run.startMs ?? 0);
      const end = start + (run.durationMs ?? 0);
      const span = tracer.startSpan(
        runName(run),
        { startTime: millisToHrTime(start), attributes: runAttributes(run) },
        trace.setSpan(ROOT_CONTEXT, root),
      );
      if (isFailure(run.outcome)) {
        const message = run.error ?? run.outcome;
        span.setStatus({ code: SpanStatusCode.ERROR, message }).setAttribute("error.type", run.outcome);
        span.recordException({ message, stack: run.stack }, millisToHrTime(end));
      }
      span.end(millisToHrTime(end));
      lastEnd = Math.max(lastEnd, end);
    }
    if (event.failed) root.setStatus({ code: SpanStatusCode.ERROR, message: "A hook failed" });
    root.end(millisToHrTime(lastEnd));
    return ended;
  };
}
