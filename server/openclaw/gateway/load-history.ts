import { NEWEST, type Rules } from "../releases/rules";
import type { LogMarker } from "./log";
import type { HookLoad, LogEntry } from "./types";

/** A first start logged later than this after the process began is another gateway's. */
const SLOWEST_START_MS = 5 * 60_000;

/** Changes that always import hooks again. Some others do too, and show it by logging an import. */
const RELOADS_HOOKS = /^(hooks\.internal|agents\.entries|agents\.defaults\.workspace|plugins\.load)(\.|$)/;

export interface Refusal {
  time: number;
  reason: string;
  /** When the gateway took up the config that it then refused. */
  began: number;
}

/** Follows the log of one gateway process, and keeps what it proves about the hooks in force. */
export class LoadHistory {
  lastLoad: HookLoad | null = null;
  refusal: Refusal | null = null;
  restartsInPlace = false;

  #start: Extract<HookLoad, { via: "start" }> | null = null;
  #reload: { began: number; imported: boolean } | null = null;
  #startDueBy: number;
  /** Lines carry no process id, so once a second gateway writes to this log, none can be attributed. */
  #shared = false;

  constructor(
    processStart: number,
    private readonly rules: Rules = NEWEST,
  ) {
    this.#startDueBy = processStart + SLOWEST_START_MS;
  }

  add(entry: LogEntry | LogMarker): void {
    if (this.#shared) return;
    switch (entry.kind) {
      case "marker":
        this.#mark(entry);
        break;
      case "load-failed":
        this.#start?.failures.push({ hook: entry.hook, reason: entry.reason });
        break;
      case "loaded":
        if (this.#start) Object.assign(this.#start, { time: entry.time, count: entry.count });
        break;
      case "started":
        // No count is logged when it is zero, so only the end of start-up settles it.
        this.lastLoad ??= this.#start;
        this.#start = null;
        break;
      case "reload-applied":
        if (
          this.#reload?.imported ||
          (this.rules.reloadsHooks && entry.paths.some((path) => RELOADS_HOOKS.test(path)))
        ) {
          this.lastLoad = { via: "reload", time: entry.time };
        }
        this.refusal = this.#reload = null;
        break;
      case "reload-failed":
        this.refusal = { time: entry.time, reason: entry.reason, began: this.#reload?.began ?? entry.time };
        this.#reload = null;
        break;
    }
  }

  /** For when lines were missed, since any of them may have overturned what is known. */
  forget(): void {
    this.lastLoad = this.refusal = this.#start = this.#reload = null;
  }

  #mark({ of, time }: LogMarker): void {
    switch (of) {
      case "restarting":
        this.restartsInPlace = true;
        this.#startDueBy = time + SLOWEST_START_MS;
        break;
      case "starting":
        this.forget();
        this.#shared = time > this.#startDueBy;
        this.#startDueBy = 0;
        this.#start = { via: "start", time, count: 0, failures: [] };
        break;
      case "reloading":
        this.#reload = { began: time, imported: false };
        break;
      case "plugins-reloaded":
        this.lastLoad = { via: "reload", time };
        this.refusal = this.#reload = null;
        break;
      case "importing":
        if (this.#reload) this.#reload.imported = true;
        break;
    }
  }
}
