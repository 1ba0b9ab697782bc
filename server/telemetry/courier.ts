import { setImmediate, setTimeout } from "node:timers/promises";
import type { Delivery } from "@/lib/telemetry";
import { messageOf } from "@/server/errors";
import type { Batch, Outbox } from "@/server/timeline/outbox";
import type { Receiver } from "./receiver";

const POLL_MS = 1000;
const MAX_PAUSE_MS = 30_000;
/** How long stopping waits for an answer, without which the batch is sent again at the next start. */
const GRACE_MS = 2000;

export interface Queue {
  outbox: Outbox;
  program: string;
}

/** Carries batches from the histories to the receiver, one at a time, so one is all that memory ever holds. */
export class Courier {
  readonly delivery: Delivery = { state: "checking", reason: null, sent: 0, refused: 0 };
  readonly queues = new Set<Queue>();
  private readonly stopping = new AbortController();
  private carrying: { queue: Queue; batch: Batch; done: Promise<void> } | undefined;

  constructor(
    private readonly receiver: Receiver,
    /** Called when it starts or stops working. */
    private readonly onTurn: (delivery: Delivery) => void,
  ) {}

  async run(): Promise<void> {
    const { signal } = this.stopping;
    let failures = 0;
    while (!signal.aborted) {
      const moved = await this.round(Date.now());
      failures = this.delivery.state === "failing" ? failures + 1 : 0;
      const pause = Math.min(POLL_MS * 2 ** failures, MAX_PAUSE_MS);
      await (moved ? setImmediate() : setTimeout(pause, undefined, { signal }).catch(() => undefined));
    }
  }

  /** Carries a batch from each queue. True if any event went, so that more may be due. */
  async round(now: number): Promise<boolean> {
    try {
      let moved = false;
      for (const queue of this.queues) moved = (await this.carry(queue, now)) || moved;
      if (!moved && this.delivery.state !== "working") await this.receiver.check();
      this.turn("working", null);
      return moved;
    } catch (error) {
      this.turn("failing", messageOf(error));
      return false;
    }
  }

  /** Call before the queue's history closes. */
  async drop(queue: Queue): Promise<void> {
    this.queues.delete(queue);
    if (this.carrying?.queue !== queue) return;
    const { batch, done } = this.carrying;
    await Promise.race([done.catch(() => undefined), setTimeout(GRACE_MS, undefined, { ref: false })]);
    await batch.giveBack();
  }

  stop(): void {
    this.stopping.abort();
  }

  private async carry(queue: Queue, now: number): Promise<boolean> {
    const batch = await queue.outbox.take(now);
    if (!batch) return false;
    this.carrying = { queue, batch, done: this.deliver(queue, batch) };
    await this.carrying.done.finally(() => (this.carrying = undefined));
    return batch.events.length > 0;
  }

  private async deliver({ outbox, program }: Queue, batch: Batch): Promise<void> {
    const { events } = batch;
    try {
      const refused =
        events.length > 0 ? await this.receiver.send(events, { program, install: outbox.name }) : 0;
      this.delivery.sent += events.length - refused;
      this.delivery.refused += refused;
    } catch (error) {
      await batch.giveBack();
      throw error;
    }
    await batch.delivered();
  }

  private turn(state: Delivery["state"], reason: string | null): void {
    const isNews = state !== this.delivery.state;
    Object.assign(this.delivery, { state, reason });
    if (isNews && !this.stopping.signal.aborted) this.onTurn(this.delivery);
  }
}
