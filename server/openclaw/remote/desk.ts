import type { ChangePreview, ChangeStatus, SaveResult } from "@/lib/change";
import type { CheckedIntent } from "@/lib/intent";
import type { ChangeHistory } from "@/server/changes/history";
import { RECORD_FORMAT } from "@/server/changes/record";
import { messageOf, refuse } from "@/server/errors";
import type { Mask } from "@/server/mask";
import type { Session } from "../gateway/session";
import { remoteConfigReply, type RemoteConfig } from "./config";
import { planRemote, type RemotePlan } from "./plan";
import { sightOf, type Sight } from "./sight";
import { patchBetween } from "./switches";

export type Admin = Pick<Session, "request" | "ask">;

export interface DeskGateway {
  /** Asks afresh. Throws where the hooks are unknown. */
  look(): Promise<Sight>;
  asAdmin<Result>(work: (session: Admin) => Promise<Result>): Promise<Result>;
  /** The gateway's verdict on a write that it answered without waiting for its reload. */
  confirm(change: { savedAt: number }): Promise<ChangeStatus>;
  mask: Mask;
}

const UNCONFIRMED: ChangeStatus = {
  state: "deferred",
  reason: "The gateway did not say whether it took this change. The hook's card shows how it stands.",
};

const readConfig = (admin: Admin) => admin.ask("config.get", {}, remoteConfigReply);

/** Changes a remote gateway's switches through `config.patch`: review, record, patch, and take back what it refuses. */
export class RemoteDesk {
  constructor(
    readonly history: ChangeHistory,
    private readonly gateway: DeskGateway,
  ) {}

  async preview(intent: CheckedIntent): Promise<ChangePreview> {
    return this.plan(intent, await this.gateway.look()).preview;
  }

  /** Nothing is written without the id of its preview, not even a single switch or an undo. */
  save(intent: CheckedIntent, accepted?: string): Promise<SaveResult> {
    return this.history.locked(async () => {
      const sight = await this.gateway.look();
      const plan = this.plan(intent, sight);
      const { preview } = plan;
      if (plan.edits.length === 0) return { outcome: "unchanged", preview };
      if (accepted !== preview.id) return { outcome: "ask", preview };
      const change = await this.gateway.asAdmin((admin) => this.write(admin, plan, sight));
      // Its cautions were for the review, which no save skips.
      return { outcome: "saved", preview: { ...preview, warnings: [], notes: [] }, change };
    });
  }

  private plan(intent: CheckedIntent, sight: Sight): RemotePlan {
    return planRemote(intent, sight, this.history.all());
  }

  private async write(admin: Admin, plan: RemotePlan, sight: Sight): Promise<number> {
    const { id, status, config } = await this.send(admin, plan, sight.config.hash);
    if (status.state !== "refused") return id;

    // The gateway leaves a refused change in its file, where it would hold up every later reload.
    const refused = config && sightOf(sight.gateway, config);
    const undo = refused && this.plan({ kind: "undo", change: id }, refused);
    const isBack = undo && (await this.send(admin, undo, refused.config.hash).catch(() => null))?.config;
    const outcome = isBack
      ? "Hookscope put the switches back."
      : "It could not be taken back, and is still in the gateway's file. Undo it under Changes.";
    refuse(`The gateway refused this change: ${status.reason?.replace(/\.$/, "")}. ${outcome}`);
  }

  /** The record goes first, so that no kill can leave a change with no undo. Throws if nothing was written. */
  private async send(admin: Admin, plan: RemotePlan, baseHash: string) {
    const id = await this.record(plan);
    const savedAt = Date.now();
    const raw = JSON.stringify(patchBetween(plan.from, plan.to));
    const error = await admin.request("config.patch", { raw, baseHash }).then(
      () => null,
      (thrown: unknown) => this.gateway.mask(messageOf(thrown).replace(/^\w*Error: /, "")),
    );
    const config = await readConfig(admin);
    if (config && error !== null && patchBetween(config.input, plan.to) !== null) {
      await this.history.remove(id);
      refuse(
        config.hash === baseHash
          ? `The gateway changed nothing: ${error}`
          : "The gateway's config was changed by someone else just now, so nothing was saved. Try again.",
      );
    }
    const status = await this.statusOf(config, error, savedAt);
    await this.history.setStatus(id, status);
    return { id, status, config };
  }

  private async statusOf(
    config: RemoteConfig | null,
    error: string | null,
    savedAt: number,
  ): Promise<ChangeStatus> {
    if (!config) return UNCONFIRMED;
    if (config.isApplied) return { state: "applied", reason: null };
    if (error === null) return this.gateway.confirm({ savedAt });
    if (!error.includes("was not applied")) return { state: "deferred", reason: error };
    // Only the log says why.
    const refusal = (await this.gateway.look().catch(() => null))?.gateway.refusal;
    return { state: "refused", reason: refusal ? this.gateway.mask(refusal.reason) : error };
  }

  private async record({ preview, edits, hooks, wasOn, triggers, undoes }: RemotePlan): Promise<number> {
    const { title, starts, stops, diffs } = preview;
    const id = this.history.lastId() + 1;
    await this.history.put({
      format: RECORD_FORMAT,
      time: new Date().toISOString(),
      source: "browser",
      ...{ id, title, starts, stops, diffs, edits, hooks, wasOn, triggers, undoes },
      written: true,
      mayExpire: true,
      status: UNCONFIRMED,
    });
    return id;
  }
}
