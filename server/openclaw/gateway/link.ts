import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { awaitVerdict } from "./confirm";
import { Observer } from "./observer";
import { isListening, notListening, offlineConfirmation, offlineView } from "./offline";
import { configChangedFrame, hookEventOf } from "./replies";
import { GatewayRpc, type Rpc } from "./rpc";
import { openSession, type Session } from "./session";
import type { Confirmation, GatewayAddress, GatewayView, LogEntry, StreamEvent, Unconnected } from "./types";

const RECONNECT_MS = 1000;
/** A failed reload and a handler's error are only logged, so the log is polled. */
const LOG_POLL_MS = 2000;
/** The gateway logs each failed sign-in and may lock us out, so a refused secret is not tried again at once. */
const RETRY_REFUSED_MS = 15_000;
/** Asking whether a device has been approved is no failed sign-in. */
const RETRY_PAIRING_MS = 5000;

export interface LinkOptions {
  /** Asked before each attempt to connect. It may answer with why none is to be made. */
  address: () => GatewayAddress | Unconnected;
  agents: () => string[];
  /** Called when `view()` has changed. */
  onChange: () => void;
  onEvent: (event: StreamEvent) => void;
  /** Called when `rpc()` may have other answers. */
  onNews?: () => void;
  /** Gets each entry of the running gateway's log once, those from before the link included. */
  onLog?: (entry: LogEntry) => void;
}

/** A standing, read-only connection to one gateway, which comes back by itself. */
export function linkGateway(options: LinkOptions): GatewayLink {
  return new GatewayLink(options);
}

class GatewayLink {
  #state: Observer | Unconnected = { state: "connecting" };
  #view = offlineView({ state: "connecting" });
  #refused: { address: GatewayAddress; until: number } | null = null;
  #rpc: GatewayRpc | null = null;
  #lastLogTime = 0;
  #closing = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #queue = Promise.resolve();
  #nextRefresh: Promise<void> | null = null;

  constructor(private readonly options: LinkOptions) {
    void this.refresh();
  }

  view(): GatewayView {
    return this.#view;
  }

  /** Null unless it is connected. */
  rpc(): Rpc | null {
    return this.#rpc;
  }

  /** For questions whose answers must not come from `rpc()`'s cache. */
  session(): Session | null {
    return this.#state instanceof Observer ? this.#state.session : null;
  }

  /** Asks the gateway again, or tries to reach it. Calls that arrive while one waits its turn share it. */
  refresh(): Promise<void> {
    this.#rpc?.forget();
    return (this.#nextRefresh ??= this.#enqueue(async () => {
      this.#nextRefresh = null;
      if (!(this.#state instanceof Observer)) return this.#connect();
      await this.#state.readReloads("always");
      if (this.#state instanceof Observer) await this.#state.readHooks(this.options.agents());
    }));
  }

  /** `savedAt` is the time just after the write. By the time this resolves, `view()` shows the outcome. */
  async confirm({ savedAt }: { savedAt: number }): Promise<Confirmation> {
    if (!(this.#state instanceof Observer)) await this.refresh();
    if (!(this.#state instanceof Observer)) return offlineConfirmation(this.#state);
    const verdict = await awaitVerdict(this.#state, savedAt);
    await this.refresh();
    return verdict;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    clearTimeout(this.#timer);
    await this.#queue;
  }

  /** Runs one step at a time, publishes what it found, and puts off the next poll. */
  #enqueue(step: () => Promise<void>): Promise<void> {
    const { signal } = this.#closing;
    const done = this.#queue.then(async () => {
      clearTimeout(this.#timer);
      try {
        if (!signal.aborted) await step();
        this.#publish();
      } finally {
        const wait = this.#state instanceof Observer ? LOG_POLL_MS : RECONNECT_MS;
        if (!signal.aborted) this.#timer = setTimeout(() => void this.#enqueue(() => this.#poll()), wait);
      }
    });
    return (this.#queue = done.catch((error: unknown) => console.error("The gateway link failed:", error)));
  }

  async #poll(): Promise<void> {
    const observer = this.#state;
    if (!(observer instanceof Observer)) return this.#connect();
    await Promise.all([observer.readReloads("if-in-doubt"), observer.checkOnRecorder()]);
    // The event that announces a reload is dropped for a slow reader.
    if (!isDeepStrictEqual(observer.view(), this.#view)) void this.refresh();
  }

  async #connect(): Promise<void> {
    const address = this.options.address();
    if ("state" in address) {
      this.#state = address;
      return;
    }
    if (!(await isListening(address))) {
      this.#refused = null;
      this.#state = notListening(address);
      return;
    }
    if (
      this.#refused &&
      Date.now() < this.#refused.until &&
      isDeepStrictEqual(address, this.#refused.address)
    )
      return;

    const session = await openSession(address, this.#closing.signal);
    const wait = "awaitsApproval" in session ? RETRY_PAIRING_MS : RETRY_REFUSED_MS;
    this.#refused = session.state === "refused" ? { address, until: Date.now() + wait } : null;
    if (session.state !== "connected") {
      this.#state = session;
      return;
    }
    const observer = this.#observe(session);
    await Promise.all([
      session.ask("sessions.subscribe", {}, z.unknown()),
      observer.readHooks(this.options.agents()),
      observer.readReloads("if-in-doubt"),
    ]);
    // The first answer about the config is slow, so the rest is shown ahead of it.
    this.#publish();
    await observer.readReloads("always");
  }

  #observe(session: Session): Observer {
    const heardUntil = this.#lastLogTime;
    const observer = new Observer(session, (entry) => {
      if (entry.time <= heardUntil) return;
      this.#lastLogTime = entry.time;
      this.options.onLog?.(entry);
    });
    session.onFrame((frame) => {
      const event = hookEventOf(frame);
      if (event) this.options.onEvent(event);
      if (configChangedFrame.safeParse(frame).success) void this.refresh();
    });
    const onClosed = () => {
      this.#rpc = null;
      this.#state = { state: "connecting" };
      // Not at once, or a gateway that hangs up after each greeting would be called in a tight loop.
      void this.#enqueue(() => Promise.resolve());
    };
    this.#state = observer;
    this.#rpc = new GatewayRpc(session, this.options.onNews);
    if (session.closed.aborted) onClosed();
    else session.closed.addEventListener("abort", onClosed);
    return observer;
  }

  #publish(): void {
    const view = this.#state instanceof Observer ? this.#state.view() : offlineView(this.#state);
    if (this.#closing.signal.aborted || isDeepStrictEqual(view, this.#view)) return;
    this.#view = view;
    this.options.onChange();
  }
}

export type { GatewayLink };
