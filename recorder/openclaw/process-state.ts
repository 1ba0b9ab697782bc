import { randomUUID } from "node:crypto";
import type { Generation, Handler } from "./internals";

interface Load {
  time: number;
  isAnnounced?: boolean;
  /** For each registration, the indexes of the sources that it may belong to. */
  owners?: number[][];
  /** Whether `owners` was worked out with the config at hand. Without it, more may be left unknown. */
  hadConfig?: boolean;
}

/**
 * What outlives a reload of the plugin, which evaluates this module again. An older or newer build may have
 * made it, so a change of shape needs a new symbol.
 */
export interface ProcessState {
  boot: string;
  startedAt: number;
  events: number;
  dropped: { count: number; unreported: number; reason: string };
  firstHeldAt: Map<string, number>;
  loads: WeakMap<Generation, Load>;
  /** By wrapper. A new registry may copy a wrapper from the one before. */
  originals: WeakMap<Handler, Handler>;
  /** Makes the recorder that is at work give way to another. */
  handOver?: () => void;
}

const KEY = Symbol.for("hookscope.recorder.1");

export function processState(scope: { [KEY]?: ProcessState } & object): ProcessState {
  return (scope[KEY] ??= {
    boot: randomUUID(),
    startedAt: Date.now(),
    events: 0,
    dropped: { count: 0, unreported: 0, reason: "" },
    firstHeldAt: new Map(),
    loads: new WeakMap(),
    originals: new WeakMap(),
  });
}
