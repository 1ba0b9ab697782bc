import { isRestarting, type RestartProgress, type RestartState, type RestartWay } from "@/lib/gateway";
import type { Connection } from "@/lib/status";
import { messageOf, refuse } from "@/server/errors";

/** A start on a busy machine takes about a minute. */
export const START_LIMIT_MS = 3 * 60_000;
/** The gateway gives its work in progress up to five minutes. */
export const SHUTDOWN_LIMIT_MS = 6 * 60_000;

const UNSEEN = "The gateway refuses Hookscope's connection, so its restart cannot be confirmed.";

export interface RestartOptions {
  connection: () => Connection;
  offer: () => RestartState["offer"];
  /** Resolves once the gateway has agreed. */
  request: () => Promise<{ isDeferred: boolean }>;
  /** Resolves when the command has ended well, which may be long after the gateway has gone or come back. */
  runCommand?: () => Promise<void>;
  onChange: () => void;
}

/** Asks for a restart, and follows it by the link's connection. It is kept here so that every tab sees it. */
export class Restarts {
  #progress: RestartProgress | null = null;
  #alarm: NodeJS.Timeout | undefined;

  constructor(private readonly options: RestartOptions) {}

  state(): RestartState {
    return { offer: this.options.offer(), progress: this.#progress };
  }

  /** `way` is the one that the user agreed to. */
  async start(way: RestartWay): Promise<void> {
    const { offer, connection, request, runCommand } = this.options;
    const offered = offer();
    if ("unavailable" in offered) refuse(offered.unavailable);
    if (isRestarting(this.#progress)) refuse("A restart is under way.");
    if (offered.way !== way) refuse("The gateway's state has changed since you were asked. Try again.");

    const askedAt = Date.now();
    const step = connection().state === "connected" ? "shutdown" : "waiting";
    this.#set({ way, askedAt, step, isDeferred: false, backAt: null, trouble: null });
    const amend = (news: Partial<RestartProgress>) => {
      if (this.#progress?.askedAt === askedAt && !this.#progress.backAt)
        this.#set({ ...this.#progress, ...news });
    };
    if (way === "command") {
      void runCommand?.().then(
        () => connection().state === "refused" && amend({ trouble: `The command has ended. ${UNSEEN}` }),
        (error: unknown) => amend({ trouble: messageOf(error) }),
      );
      return;
    }
    try {
      amend(await request());
    } catch (error) {
      this.#set(null);
      throw error;
    }
  }

  /** Call whenever the connection may have changed. */
  follow(): void {
    const progress = this.#progress;
    if (!progress || progress.step === "back") return;
    const { state } = this.options.connection();
    if (state === "connected") {
      if (progress.step !== "shutdown")
        this.#set({ ...progress, step: "back", backAt: Date.now(), trouble: null });
      return;
    }
    // The link is "connecting" both just after the gateway hangs up, and while a new one answers "not yet".
    const step = state === "connecting" && progress.step !== "shutdown" ? "start-up" : "waiting";
    if (step !== progress.step) this.#set({ ...progress, step });
  }

  close(): void {
    clearTimeout(this.#alarm);
  }

  #set(next: RestartProgress | null): void {
    // Going back and forth between waiting and start-up, as a crashing gateway does, gains it no time.
    const limit = limitOf(next);
    if (limit !== limitOf(this.#progress)) {
      clearTimeout(this.#alarm);
      if (limit) this.#alarm = setTimeout(() => this.#giveUp(limit), limit).unref();
    }
    this.#progress = next;
    this.options.onChange();
  }

  #giveUp(limitMs: number): void {
    if (!this.#progress) return;
    const connection = this.options.connection();
    const trouble =
      this.#progress.step === "shutdown"
        ? `The gateway has not shut down in ${limitMs / 60_000} minutes. Its log may show what it is waiting for.`
        : `The gateway has not come back in ${limitMs / 60_000} minutes. ${"reason" in connection ? connection.reason : "It is still starting."} Its log and \`openclaw gateway status\` may show why.`;
    this.#set({ ...this.#progress, trouble: connection.state === "refused" ? UNSEEN : trouble });
  }
}

function limitOf(progress: RestartProgress | null): number | null {
  if (!isRestarting(progress)) return null;
  return progress?.step === "shutdown" ? SHUTDOWN_LIMIT_MS : START_LIMIT_MS;
}
