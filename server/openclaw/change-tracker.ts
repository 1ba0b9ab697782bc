import type { ChangeStatus } from "@/lib/change";
import type { ChangeHistory } from "@/server/changes/history";
import { writtenAt } from "@/server/changes/plan";
import { undoneBy, type ChangeRecord } from "@/server/changes/record";
import { messageOf } from "@/server/errors";
import type { GatewayView } from "./gateway/types";

/** How long a card goes on telling of a change that is settled. */
const NEWS_MS = 20_000;

/** Marks the changes that were waiting, or were refused, and that the gateway has loaded since. */
export async function markLoaded(
  history: ChangeHistory,
  gateway: GatewayView,
  isBusy = (_id: number) => false,
) {
  const { lastLoad, configApplied, refusal } = gateway;
  if (!lastLoad || !(configApplied ?? !refusal)) return [];
  const records = history.all();
  const undone = undoneBy(records);
  const loaded = records.filter(
    ({ id, status, time, trigger }) =>
      status.state !== "applied" &&
      !undone.has(id) &&
      !isBusy(id) &&
      lastLoad.time > Date.parse(time) &&
      (trigger !== "start" || lastLoad.via === "start"),
  );
  for (const { id } of loaded) await history.setStatus(id, { state: "applied", reason: null });
  return loaded;
}

/** Gets the gateway's word on each change, whoever made it, and knows which are still news. */
export class ChangeTracker {
  private readonly awaited = new Set<number>();
  /** By change, until when cards tell of it. */
  private readonly news = new Map<number, number>();
  private lastSeen: number;

  constructor(
    private readonly history: ChangeHistory,
    private readonly confirm: (change: { savedAt: number }) => Promise<ChangeStatus>,
    private readonly onChange: () => void,
  ) {
    this.lastSeen = history.lastId();
  }

  get isAwaiting(): boolean {
    return this.awaited.size > 0;
  }

  /** Call when the history or the gateway's view may have changed. */
  update(gateway: GatewayView | null): void {
    for (const record of this.history.all().filter(({ id }) => id > this.lastSeen)) {
      this.lastSeen = record.id;
      this.announce(record.id);
      if (record.status.state === "saved") this.background(this.follow(record));
    }
    if (!gateway) return;
    const marking = markLoaded(this.history, gateway, (id) => this.awaited.has(id));
    this.background(marking.then((loaded) => loaded.forEach(({ id }) => this.announce(id))));
  }

  /** By hook, the status of its last change, if that is recent, unconfirmed or refused. */
  statuses(): Map<string, ChangeStatus> {
    const statuses = new Map<string, ChangeStatus>();
    for (const [id, until] of [...this.news].sort(([a], [b]) => a - b)) {
      const record = this.history.find(id);
      const isNews = until > Date.now() || this.awaited.has(id) || record?.status.state === "refused";
      for (const hook of record?.hooks ?? []) {
        if (record && isNews) statuses.set(hook, record.status);
        else statuses.delete(hook);
      }
    }
    return statuses;
  }

  private async follow(record: ChangeRecord) {
    this.awaited.add(record.id);
    try {
      await this.history.setStatus(record.id, await this.confirm({ savedAt: writtenAt(record) }));
    } finally {
      this.awaited.delete(record.id);
      this.announce(record.id);
    }
  }

  private announce(id: number) {
    if (this.history.find(id)?.source !== "outside") this.news.set(id, Date.now() + NEWS_MS);
    setTimeout(this.onChange, NEWS_MS + 1).unref();
    this.onChange();
  }

  private background(work: Promise<unknown>) {
    work.catch((error: unknown) => console.error(messageOf(error)));
  }
}
