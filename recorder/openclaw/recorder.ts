import path from "node:path";
import { PLUGIN_ID, type RecorderState, SPOOL_PATH } from "./format";
import { checkGeneration, checkRegistry, findInternals, type HookEvent, type Internals } from "./internals";
import { Journal } from "./journal";
import { Loads } from "./loads";
import { listenOnOlderRelease } from "./older";
import { patch, type Tracer } from "./patch";
import { type ProcessState, processState } from "./process-state";
import { toRecord } from "./record";
import { Secrets } from "./secrets";
import { describeThrown } from "./thrown";
import { attempt, beginRun, beginTrace, type Identity, timeOf, type Trace, traced } from "./trace";
import { TypedTracing } from "./typed/tracing";

export interface RecorderOptions {
  /** Where OpenClaw keeps its state, and the recorder its own: `globalThis`. */
  scope: object;
  build: string;
  stateDir: string;
  recordText: boolean;
  traceTyped?: boolean;
  env: Record<string, string | undefined>;
  /** The config that the plugin was started with. */
  config: unknown;
  /** The config in force. It throws while the plugin is being replaced. */
  appliedConfig(): unknown;
}

const BATCH_MS = 10;
const SLOW_RUN_MS = 200;
const RETRY_MS = 5000;
const BYPASSED = "This release of OpenClaw calls its handlers in a way the recorder does not know.";

/** One life of the plugin, from the start of its service until it is replaced or removed. */
export class Recorder {
  private readonly state: ProcessState;
  private readonly secrets: Secrets;
  private readonly journal: Journal;
  private readonly typed: TypedTracing;
  private readonly attachedAt = Date.now();
  private readonly traces = new WeakMap<HookEvent, Trace | undefined>();
  /** A plugin's listener gets a copy of the event, with the same timestamp object. */
  private readonly timestamps = new WeakSet<object>();
  private readonly unwritten = new Set<Trace>();
  private tracing?: { internals: Internals; loads: Loads; undo: () => void };
  private unlisten?: () => void;
  private untraced: string | null = null;
  private phase: "running" | "stopping" | "ended" = "running";
  private timer?: NodeJS.Timeout;
  private retry?: NodeJS.Timeout;

  constructor(private readonly options: RecorderOptions) {
    this.state = processState(options.scope);
    this.secrets = new Secrets(options.stateDir, options.env);
    this.secrets.learn(options.config);
    this.journal = new Journal(path.join(options.stateDir, ...SPOOL_PATH), this.state, this.mask);
    this.typed = new TypedTracing(options.scope, this.mask);

    if (this.state.handOver) this.state.handOver();
    else this.journal.add({ type: "start", time: Date.now() });
    this.state.handOver = () => this.detach();
    process.on("exit", this.end);
    try {
      const internals = findInternals(options.scope);
      const loads = new Loads(internals, this.state, this.appliedConfig);
      this.tracing = { internals, loads, undo: patch(internals, this.state.originals, this.tracer(loads)) };
      loads.notice(internals.loader.generation);
    } catch (error) {
      this.stopTracing(error);
      this.unlisten = listenOnOlderRelease(options.scope, (event) => attempt(() => this.hear(event)));
    }
    if (options.traceTyped) {
      this.typed.start({
        recordText: options.recordText,
        nextNumber: () => ++this.state.events,
        touch: (trace) => this.touch(trace),
        lose: (cause) => this.lose(1, cause),
      });
    }
    this.flushSoon();
  }

  /** For the listener that the plugin registers. While tracing works, the dispatcher calls a stand-in instead. */
  hear(event: HookEvent): void {
    if (this.tracing && timeOf(event) > this.attachedAt) this.stopTracing(BYPASSED);
    if (!this.timestamps.has(event.timestamp as object)) this.traceOf(event, false);
  }

  /**
   * A reload stops the service well before it starts the next one, and hooks keep firing meanwhile. So
   * recording goes on until another recorder takes over, or the gateway turns to a registry without the plugin.
   */
  stop(): void {
    if (this.phase !== "running") return;
    this.phase = "stopping";
    this.flush();
    this.endIfRemoved();
  }

  lose(count: number, cause: unknown): void {
    this.journal.drop(count, cause);
    this.flushSoon();
  }

  describe(): RecorderState {
    const { boot, startedAt, dropped } = this.state;
    return {
      format: 1,
      boot,
      build: this.options.build,
      processStartedAt: Math.round(performance.timeOrigin),
      startedAt,
      recordText: this.options.recordText,
      untraced: this.untraced,
      dropped: dropped.count > 0 ? { count: dropped.count, reason: dropped.reason } : null,
      load: this.tracing?.loads.current() ?? null,
      traceTyped: this.options.traceTyped === true,
      typedFault: this.typed.fault,
      typedHooks: this.typed.list(),
    };
  }

  /** The dispatcher goes from one handler to the next in microtasks, so here an event with none running is over. */
  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    attempt(() => this.secrets.learn(this.appliedConfig()));
    // A stopped plugin is refused the config, so its successor is better placed to name the handlers.
    const load = this.phase === "running" && attempt(() => this.tracing?.loads.announce());
    if (load) this.journal.add({ type: "load", time: load.time, handlers: load.handlers.length });

    for (const trace of this.unwritten) {
      const last = trace.runs?.findLast(({ result }) => result.outcome === "running");
      const isRunning = last !== undefined;
      if (isRunning && this.phase !== "ended" && performance.now() - last.began < SLOW_RUN_MS) continue;
      this.unwritten.delete(trace);
      if (!isRunning && trace.expectsFolderHooks) this.stopTracing(BYPASSED);
      // Some of its runs may have gone unseen.
      if (this.untraced !== null && trace.type === "event") trace.runs = undefined;
      try {
        trace.version++;
        this.journal.add(toRecord(trace, this.mask));
      } catch (error) {
        this.journal.drop(isRunning ? 0 : 1, error);
      }
    }
    this.journal.write();

    if (this.unwritten.size > 0) this.flushSoon();
    clearTimeout(this.retry);
    if (this.state.dropped.unreported > 0 && this.phase !== "ended") {
      this.retry = setTimeout(() => this.flushSoon(), RETRY_MS).unref();
    }
  }

  private readonly mask = (text: string) => this.secrets.mask(text);
  private readonly appliedConfig = () => attempt(() => this.options.appliedConfig());

  private flushSoon(): void {
    this.timer ??= setTimeout(() => attempt(() => this.flush()), BATCH_MS).unref();
  }

  private touch(trace: Trace): void {
    this.unwritten.add(trace);
    this.flushSoon();
  }

  private traceOf(event: HookEvent, withRuns: boolean): Trace | undefined {
    if (this.traces.has(event)) return this.traces.get(event);
    let trace: Trace | undefined;
    try {
      trace = beginTrace(event, ++this.state.events, this.options.recordText);
      if (event.timestamp instanceof Date) this.timestamps.add(event.timestamp);
      const handlers = this.tracing?.internals.handlers;
      if (withRuns) {
        trace.runs = [];
        trace.expectsFolderHooks = !!(
          handlers?.get(event.type)?.length || handlers?.get(trace.event)?.length
        );
      }
      this.touch(trace);
    } catch (error) {
      this.lose(1, error);
    }
    this.traces.set(event, trace);
    return trace;
  }

  private tracer(loads: Loads): Tracer {
    const begin = (identity: Identity) => (event: HookEvent) =>
      attempt(() => {
        const trace = this.untraced === null && this.traceOf(event, true);
        if (!trace) return undefined;
        if (!identity.plugin) trace.expectsFolderHooks = false;
        this.touch(trace);
        return beginRun(trace, event, identity, () => this.touch(trace));
      });

    return {
      wrapFolderHook: (handler, generation, slot) => {
        const name = () => (slot === undefined ? null : loads.nameOf(generation, slot));
        return traced(handler, begin({ name, loadedAt: this.state.loads.get(generation)?.time }));
      },
      // OpenClaw walks the whole event, config included, on its way into a plugin, and refuses it during a reload.
      wrapPluginHook: ({ pluginId, name, handler }) =>
        pluginId === PLUGIN_ID
          ? (event) => void attempt(() => this.traceOf(event, true))
          : traced(handler, begin({ name: () => name, plugin: pluginId })),
      onGeneration: (generation) => {
        checkGeneration(generation);
        loads.notice(generation);
        this.flushSoon();
      },
      onRegistry: (registry) => {
        checkRegistry(registry);
        this.endIfRemoved();
      },
      onError: (error) => attempt(() => this.stopTracing(error)),
    };
  }

  private unpatch(): void {
    attempt(() => this.tracing?.undo());
    this.tracing = undefined;
  }

  private stopTracing(cause: unknown): void {
    if (this.untraced !== null) return;
    this.unpatch();
    this.untraced = this.mask(describeThrown(cause).error);
    this.journal.add({ type: "untraced", time: Date.now(), reason: this.untraced });
    this.flushSoon();
    this.endIfRemoved();
  }

  private endIfRemoved(): void {
    if (this.phase !== "stopping") return;
    const hooks = this.tracing?.internals.plugins.activeRegistry?.hooks;
    if (!hooks?.some(({ pluginId }) => pluginId === PLUGIN_ID)) this.end();
  }

  /** Handlers that are under way keep their wrappers, so their events are still written when they end. */
  private detach(): void {
    this.phase = "ended";
    this.state.handOver = undefined;
    process.off("exit", this.end);
    attempt(() => this.flush());
    this.unpatch();
    this.typed.stop();
    attempt(() => this.unlisten?.());
  }

  private readonly end = () => {
    this.detach();
    attempt(() => {
      this.journal.add({ type: "stop", time: Date.now() });
      this.journal.write();
    });
  };
}
