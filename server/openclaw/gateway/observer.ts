import type * as z from "zod";
import { PLUGIN_ID, STATE_METHOD, type RecorderState } from "@/recorder/openclaw/format";
import { recorderStateReply } from "../recorder/state";
import { rulesOf, type Rules } from "../releases/rules";
import { LoadHistory, type Refusal } from "./load-history";
import { parseLogLineOrMarker } from "./log";
import { configChangedFrame, configFileReply, configReply, hooksStatusReply, logTailReply } from "./replies";
import type { Session } from "./session";
import type { GatewayHook, GatewayHookList, GatewayView, LogEntry } from "./types";

/** The most that `logs.tail` gives. What is further back is out of reach. */
const LOG_REACH = { limit: 5000, maxBytes: 1_000_000 };

/** Seldom, because a call that meets a reload of plugins leaves an error in the gateway's log. */
const RECORDER_POLL_MS = 15_000;

/** The gateway answers `config.get` from a cache, which it drops when its watcher notices a write. */
export type ConfigState = z.infer<typeof configReply> & {
  askedAt: number;
  /** The files behind this answer were read no earlier than this. */
  readAfter: number;
  /** When we first saw these files in place of others; 0 if we have seen no others. */
  changedAt: number;
};

/** Gathers what one session shows of the gateway. */
export class Observer {
  /** Null until asked, and for a release that does not say which config it has applied. */
  config: ConfigState | null = null;

  readonly rules: Rules;

  #configFile: string | undefined;
  #hookLists = new Map<string, GatewayHookList>();
  #recorder: RecorderState | null = null;
  #listsRecorder = false;
  #recorderAskedAt = 0;
  #history: LoadHistory;
  #logPlace: { file: string; cursor: number } | null = null;
  #cacheDroppedAt = 0;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly session: Session,
    private readonly onLog?: (entry: LogEntry) => void,
  ) {
    this.rules = rulesOf(session.version);
    this.#history = new LoadHistory(session.processStart, this.rules);
    session.onFrame((frame) => {
      const changed = configChangedFrame.safeParse(frame).data;
      if (changed) this.#noteCacheDropped(changed.payload.ts);
    });
  }

  get refusal(): Refusal | null {
    return this.#history.refusal;
  }

  view(): GatewayView {
    const { lastLoad, refusal, restartsInPlace } = this.#history;
    return {
      connection: { state: "connected", version: this.session.version },
      hookLists: this.#hookLists,
      ...(this.#configFile && { configFile: this.#configFile }),
      configApplied: this.config?.applied ?? null,
      lastLoad,
      refusal: refusal && { time: refusal.time, reason: refusal.reason },
      recorder: this.#recorder,
      processStart: this.session.processStart,
      restartsInPlace,
    };
  }

  async readHooks(agents: string[]): Promise<void> {
    if (!(this.session.methods?.includes("hooks.status") ?? this.rules.hasHooksStatus))
      return this.#readUnlisted();
    const lists = agents.map(async (agentId) => {
      const list = await this.session.ask("hooks.status", { agentId }, hooksStatusReply);
      return list ? [[agentId, list] as const] : [];
    });
    const answers = (await Promise.all(lists)).flat();
    const isRecorders = ({ pluginId }: GatewayHook) => pluginId === PLUGIN_ID;
    this.#listsRecorder = answers.some(([, { hooks }]) => hooks.some(isRecorders));
    // The recorder's own listener is none of the user's hooks.
    this.#hookLists = new Map(
      answers.map(([id, list]) => [id, { ...list, hooks: list.hooks.filter((it) => !isRecorders(it)) }]),
    );
    await this.#readRecorder();
  }

  /** Without a list of hooks, its config tells whose gateway it is, and whether it may record. */
  async #readUnlisted(): Promise<void> {
    const reply = await this.session.ask("config.get", {}, configFileReply);
    this.#configFile ??= reply?.path;
    this.#listsRecorder = reply?.plugins?.[PLUGIN_ID]?.enabled === true;
    await this.#readRecorder();
  }

  /** A recorder that cannot write its spool has no other way to tell of what it drops. */
  async checkOnRecorder(): Promise<void> {
    if (Date.now() - this.#recorderAskedAt >= RECORDER_POLL_MS) await this.#readRecorder();
  }

  /** The gateway logs each call of a method that it lacks, so only one that lists the recorder is asked. */
  async #readRecorder(): Promise<void> {
    this.#recorderAskedAt = Date.now();
    this.#recorder = this.#listsRecorder
      ? await this.session.ask(STATE_METHOD, {}, recorderStateReply)
      : null;
  }

  /**
   * Reads what is new in the log, then the state of the config. Its first reading takes the gateway
   * seconds, so "if-in-doubt" asks only when the config may be out of force.
   */
  readReloads(config: "always" | "if-in-doubt"): Promise<void> {
    const reading = this.#queue.then(async () => {
      await this.#readLog();
      if (!this.rules.tellsAppliedConfig) return;
      const before = this.config;
      if (config === "if-in-doubt" && !this.refusal && before?.applied !== false) return;
      await this.#readConfig();
      // A reload that ended between the two questions would show as applied, but without its load.
      if (before && this.config?.appliedHash !== before.appliedHash) await this.#readLog();
    });
    this.#queue = reading.catch(() => undefined);
    return reading;
  }

  async #readLog(): Promise<void> {
    const from = this.#logPlace;
    const tail = await this.session.ask("logs.tail", { ...LOG_REACH, cursor: from?.cursor }, logTailReply);
    if (!tail) return;
    if (from && from.file !== tail.file) {
      // A new day's file, in which the old cursor means nothing.
      this.#logPlace = { file: tail.file, cursor: 0 };
      return this.#readLog();
    }
    this.#logPlace = { file: tail.file, cursor: tail.cursor };
    if (tail.truncated) this.#history.forget();

    for (const entry of tail.lines.map(parseLogLineOrMarker)) {
      if (!entry || entry.time < this.session.processStart) continue;
      this.#history.add(entry);
      if (entry.kind === "reload-applied") this.#noteCacheDropped(entry.time);
      if (entry.kind !== "marker") this.onLog?.(entry);
    }
  }

  async #readConfig(): Promise<void> {
    const [before, askedAt, droppedAt] = [this.config, Date.now(), this.#cacheDroppedAt];
    const reply = await this.session.ask("config.get", {}, configReply);
    const reread = before && reply && before.fileHash !== reply.fileHash;
    if (reread) this.#noteCacheDropped(before.askedAt);
    const readAfter = Math.max(droppedAt, reread ? before.askedAt : 0);
    const changedAt = reread ? askedAt : (before?.changedAt ?? 0);
    this.config = reply && { ...reply, askedAt, readAfter, changedAt };
    // Putting the applied config back ends a refusal, and the gateway logs nothing for it.
    if (reply?.applied) this.#history.refusal = null;
  }

  #noteCacheDropped(time: number): void {
    this.#cacheDroppedAt = Math.max(this.#cacheDroppedAt, time);
  }
}
