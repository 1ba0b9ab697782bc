import vm from "node:vm";
import { errnoOf } from "./errors";

const RENEWAL_MS = 60_000;

/** Only a script can be given a timeout, which then also stops what it calls, regular expressions included. */
let sandbox: { script: vm.Script; context: vm.Context } | undefined;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * Undefined if the work takes longer. It is then cut off with no `finally` run, so it must only compute.
 * Time is the processor's: work that a busy machine has only stalled is tried again, with longer to run.
 */
export function withinTime<T>(limitMs: number, work: () => T): T | undefined {
  const { script, context } = (sandbox ??= { script: new vm.Script("work()"), context: vm.createContext() });
  for (let timeout = limitMs; ; timeout *= 2) {
    const start = cpuMs();
    try {
      return script.runInContext(Object.assign(context, { work }), { timeout }) as T;
    } catch (error) {
      // The timeout is made in the script's own realm, where it is no instance of this one's Error.
      if (errnoOf(Object.assign(new Error(), error)) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      if (cpuMs() - start >= 0.8 * limitMs) return undefined;
    } finally {
      context.work = undefined;
    }
  }
}

/** Time for users' patterns, so that no number of slow ones adds up to a hang. It is renewed each minute. */
export class TimeBudget {
  private spentMs = 0;
  private readonly overran = new Set<string>();
  private renewal: NodeJS.Timeout | undefined;

  constructor(private readonly limits: { eachMs: number; totalMs: number }) {}

  /** Undefined if this pattern is too slow, or others have used up the time. */
  run<T>(pattern: string, work: () => T): T | undefined {
    if (this.overran.has(pattern) || this.spentMs >= this.limits.totalMs) return undefined;
    this.renewal ??= setTimeout(() => this.renew(), RENEWAL_MS).unref();
    const start = cpuMs();
    const result = withinTime(this.limits.eachMs, work);
    this.spentMs += cpuMs() - start;
    if (result === undefined) this.overran.add(pattern);
    return result;
  }

  private renew(): void {
    this.spentMs = 0;
    this.overran.clear();
    this.renewal = undefined;
  }
}
