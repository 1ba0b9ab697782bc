import { isDeepStrictEqual } from "node:util";
import { isObject } from "../internals";
import { describeThrown } from "../thrown";
import { attempt, type Run, type Trace } from "../trace";
import { verdictOn } from "./answers";
import { contextOf, own, textsIn } from "./fields";
import type { Kind } from "./kinds";
import type { TypedHook, Watcher } from "./runner";

export interface Sink {
  recordText: boolean;
  nextNumber(): number;
  /** The trace has changed, and is to be written. */
  touch(trace: Trace): void;
  lose(cause: unknown): void;
}

/** Each handler is given the one before's. */
const CHAINED = ["message", "payload"];
/** Of several answers with one of these, OpenClaw keeps one and drops the others whole. */
const CONTESTED = ["params", "content", "modelOverride", "providerOverride", "systemPrompt"];

const TIMED_OUT = "OpenClaw stopped waiting for this handler, which may still be at work.";
const NOT_SYNC = "It returned a promise, but this hook is synchronous, so OpenClaw ignored its answer.";

const isThenable = (value: unknown) => isObject(value) && typeof value.then === "function";

/** One call of a typed hook's handlers. Only `call` may throw, and all the rest is attempted. */
export class Dispatch implements Watcher {
  private trace?: Trace & { runs: Run[] };
  private isLost = false;
  private readonly answers = new Map<Run, unknown>();

  constructor(
    private readonly name: string,
    private readonly kind: Kind,
    private readonly args: unknown[],
    private readonly sink: Sink,
  ) {}

  run({ pluginId }: TypedHook, call: () => unknown): unknown {
    const run = attempt(() => this.begin(pluginId));
    if (!run) return call();
    const fail = (thrown: unknown) =>
      this.settle(run, () => ({ outcome: "error", ...describeThrown(thrown) }));
    const succeed = (answer: unknown) => this.settle(run, () => this.judge(run, answer));
    let answer: unknown;
    try {
      answer = call();
    } catch (thrown) {
      fail(thrown);
      throw thrown;
    }
    if (!attempt(() => isThenable(answer))) succeed(answer);
    else if (this.kind.mode === "sync") this.settle(run, () => ({ outcome: "error", error: NOT_SYNC }));
    else {
      // As the runner is about to: a promise stays itself, and a thenable's `then` is called once.
      const promise = Promise.resolve(answer);
      attempt(() => void promise.then(succeed, fail));
      return promise;
    }
    return answer;
  }

  end(merged: unknown): void {
    if (!(merged instanceof Promise)) return;
    const close = (outcome?: unknown) =>
      attempt(() => {
        this.timeOut();
        if (this.answers.size > 1) this.markOverruled(outcome);
      });
    void merged.then(close, () => close());
  }

  /** A call for one plugin has that plugin's id first. */
  private argument(index: number): unknown {
    return this.args[typeof this.args[0] === "string" ? index + 1 : index];
  }

  private open(): Trace & { runs: Run[] } {
    const [event, context] = [this.argument(0), this.argument(1)];
    const sessionKey = own(context, "sessionKey") ?? own(event, "sessionKey");
    return {
      ...contextOf(event, context, this.sink.recordText),
      type: "typed",
      number: this.sink.nextNumber(),
      version: 0,
      time: Date.now(),
      origin: performance.now(),
      event: this.name,
      sessionKey: typeof sessionKey === "string" && sessionKey ? sessionKey : undefined,
      runs: [],
    };
  }

  private begin(plugin: string): Run | undefined {
    if (this.isLost) return undefined;
    try {
      this.trace ??= this.open();
    } catch (error) {
      this.isLost = true;
      this.sink.lose(error);
      return undefined;
    }
    if (this.kind.mode === "serial") this.timeOut();
    this.sink.touch(this.trace);
    const identity = { name: () => plugin, plugin };
    const run: Run = { identity, began: performance.now(), result: { outcome: "running" } };
    this.trace.runs.push(run);
    return run;
  }

  /** The runner has moved on, so it has given up on any handler that is still at work. */
  private timeOut(): void {
    for (const run of this.trace?.runs ?? []) {
      if (run.result.outcome === "running")
        this.settle(run, () => ({ outcome: "timeout", error: TIMED_OUT }));
    }
  }

  private settle(run: Run, resultOf: () => Run["result"]): void {
    const { trace } = this;
    if (!trace || run.result.outcome !== "running") return;
    const durationMs = performance.now() - run.began;
    // A handler whose answer cannot be read has returned all the same.
    run.result = { outcome: "ok", ...attempt(resultOf), durationMs };
    attempt(() => this.withholdQuotes(trace, run));
    attempt(() => this.sink.touch(trace));
  }

  private withholdQuotes(trace: Trace, run: Run): void {
    const { error, stack, reason, ...wordless } = run.result;
    if (this.sink.recordText || (error ?? stack ?? reason) === undefined || trace.withheld.length > 0) return;
    // If the event cannot be read, its quotes cannot be found, so the words stay out.
    const whole = run.result;
    run.result = wordless;
    trace.withheld = textsIn(this.argument(0));
    run.result = whole;
  }

  private judge(run: Run, answer: unknown): Run["result"] {
    const before = (field: string) => {
      const given = CHAINED.includes(field) ? [...this.answers.values()] : [];
      const latest = given.findLast((one) => own(one, field)) ?? this.argument(0);
      return own(latest, field);
    };
    const verdict = verdictOn(this.name, this.kind, answer, before);
    if (isObject(answer)) this.answers.set(run, answer);
    return verdict;
  }

  private markOverruled(merged: unknown): void {
    for (const field of CONTESTED) {
      const rivals = [...this.answers].filter(([, answer]) => own(answer, field) !== undefined);
      const losers = rivals.filter(
        ([, answer]) => !isDeepStrictEqual(own(answer, field), own(merged, field)),
      );
      if (losers.length === rivals.length) continue;
      for (const [{ result }] of losers) {
        const lost = result.changed?.filter((path) => path.split(".")[0] === field) ?? [];
        if (lost.length === 0 || !this.trace) continue;
        const kept = result.changed?.filter((path) => !lost.includes(path));
        result.changed = kept?.length ? kept : undefined;
        result.overruled = [...(result.overruled ?? []), ...lost];
        this.sink.touch(this.trace);
      }
    }
  }
}
