import { setImmediate } from "node:timers/promises";

/** Long enough for a switcher that is open, and short enough that the next look is a new one. */
const FRESH_MS = 10_000;

/** Counts for the targets that are not open. They are made one at a time, with requests let in between. */
export class Glances {
  /** Null while it waits for its turn. */
  private readonly counts = new Map<string, number | null>();
  private queue = Promise.resolve();
  private lastEnd = 0;
  private isClosed = false;

  /** Call before each round of `get`. */
  forgetOld(): void {
    const isCounting = [...this.counts.values()].includes(null);
    if (!isCounting && Date.now() - this.lastEnd > FRESH_MS) this.counts.clear();
  }

  /** Null until `count`, which must not fail, has had its turn. */
  get(key: string, count: () => Promise<number>): number | null {
    const known = this.counts.get(key);
    if (known !== undefined) return known;
    this.counts.set(key, null);
    this.queue = this.queue.then(async () => {
      await setImmediate();
      if (!this.isClosed) this.counts.set(key, await count());
      this.lastEnd = Date.now();
    });
    return null;
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.queue;
  }
}
