import type { ChangeStatus } from "@/lib/change";
import type { ChangeHistory } from "@/server/changes/history";
import { writtenAt } from "@/server/changes/plan";
import { statusAfter, type ChangeRecord } from "@/server/changes/record";
import { revert } from "@/server/changes/revert";
import { messageOf } from "@/server/errors";
import { readText } from "@/server/files";
import type { GatewayView } from "./gateway/types";
import { formatOf } from "./intents/formats";
import { rulesOf, versionOf } from "./releases/rules";

/** How long a card goes on telling of a change that is settled. */
const NEWS_MS = 20_000;
/** Older ones that were never applied have long been overtaken. */
const RECENT_CHANGES = 100;

/** Whether all that a change wrote is still in its files. */
function stillStands({ edits }: ChangeRecord): boolean {
  return edits.every((edit) => {
    const current = readText(edit.path, Infinity) ?? null;
    try {
      return (
        current === edit.after ||
        revert({ ...edit, file: edit.path, format: formatOf(edit.path), current }) !== current
      );
    } catch {
      return false;
    }
  });
}

/** Marks the changes that were waiting, or were refused, and that the gateway has loaded since. */
export async function markLoaded(history: ChangeHistory, gateway: GatewayView): Promise<ChangeRecord[]> {
  const { lastLoad, configApplied, refusal } = gateway;
  if (!lastLoad || !(configApplied ?? !refusal)) return [];
  const loaded = history
    .all()
    .slice(-RECENT_CHANGES)
    .filter(({ status, time }) => status.state !== "applied" && lastLoad.time > Date.parse(time))
    .filter(
      (record) => (lastLoad.via === "start" || !record.triggers.includes("start")) && stillStands(record),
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
  private markedLoad = 0;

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
    const isSettled =
      gateway && (gateway.configApplied ?? !rulesOf(versionOf(gateway.connection)).tellsAppliedConfig);
    const loadTime = isSettled ? gateway.lastLoad?.time : undefined;
    if (!gateway || loadTime === undefined || loadTime === this.markedLoad) return;
    this.markedLoad = loadTime;
    const marking = markLoaded(this.history, gateway);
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
      const word = await this.confirm({ savedAt: writtenAt(record) });
      // A restart can apply a change and cut off the answer about it.
      if (this.history.find(record.id)?.status.state === "applied") return;
      await this.history.setStatus(record.id, statusAfter(record, word));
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
