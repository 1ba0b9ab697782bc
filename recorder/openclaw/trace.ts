import { type Snapshot, snapshot } from "./context";
import { watchEffects } from "./effects";
import type { EventRecord, RecordedRun } from "./format";
import type { Handler, HookEvent } from "./internals";
import { describeThrown } from "./thrown";

export interface Identity {
  /** May be slow, so it is called only when the run is written. */
  name(): string | null;
  plugin?: string;
  loadedAt?: number;
}

export interface Run {
  identity: Identity;
  /** By `performance.now()`. */
  began: number;
  result: Omit<RecordedRun, "hook" | "plugin" | "loadedAt" | "startMs">;
}

/** One event and its runs so far, before masking. */
export interface Trace extends Snapshot {
  type: EventRecord["type"];
  number: number;
  version: number;
  time: number;
  /** `time`, by `performance.now()`. */
  origin: number;
  event: string;
  sessionKey?: string;
  runs?: Run[];
  /** Whether hook folders listened to it when it began. */
  expectsFolderHooks?: boolean;
}

export function timeOf({ timestamp }: HookEvent): number {
  return (timestamp instanceof Date && timestamp.getTime()) || Date.now();
}

export function beginTrace(event: HookEvent, number: number, recordText: boolean): Trace {
  const time = timeOf(event);
  const origin = performance.now() - Math.max(0, Date.now() - time);
  const { context, omitted, withheld } = snapshot(event.context, recordText);
  return {
    type: "event",
    number,
    version: 0,
    time,
    origin,
    event: `${event.type}:${event.action}`,
    sessionKey: typeof event.sessionKey === "string" && event.sessionKey ? event.sessionKey : undefined,
    context,
    omitted,
    withheld,
  };
}

/** Ends a run. A list, since `undefined` can be thrown too. */
export type Settle = (...thrown: [] | [unknown]) => void;

export function beginRun(trace: Trace, event: HookEvent, identity: Identity, onSettled: () => void): Settle {
  const effects = attempt(() => watchEffects(event, trace.event === "agent:bootstrap"));
  const run: Run = { identity, began: performance.now(), result: { outcome: "running" } };
  (trace.runs ??= []).push(run);
  return (...thrown) => {
    const durationMs = performance.now() - run.began;
    run.result = { outcome: thrown.length > 0 ? "error" : "ok", durationMs };
    if (thrown.length > 0) Object.assign(run.result, describeThrown(thrown[0]));
    if (effects) Object.assign(run.result, attempt(effects));
    onSettled();
  };
}

/** For work whose failure must not reach the gateway. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Calls the handler as the dispatcher would have. `begin` must not throw. */
export function traced(handler: Handler, begin: (event: HookEvent) => Settle | undefined): Handler {
  return function (...args) {
    const settle = begin(args[0]);
    if (!settle) return handler.apply(this, args);
    const succeed = () => attempt(() => settle());
    const fail = (thrown: unknown) => attempt(() => settle(thrown));
    try {
      const result = handler.apply(this, args);
      if (Object(result) !== result) {
        succeed();
        return result;
      }
      // A promise stays itself, and a thenable's `then` is called once, as `await` would.
      const promise = Promise.resolve(result);
      void promise.then(succeed, fail);
      return promise;
    } catch (thrown) {
      fail(thrown);
      throw thrown;
    }
  };
}
