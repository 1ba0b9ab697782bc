import type { SwitchResult } from "@/lib/change";
import type { ChangeStatus, HookReport } from "@/lib/hook";

import type { Status } from "@/lib/status";
import { affectsOthers } from "@/server/changes/plan";
import { writeEdits } from "@/server/changes/write";
import { Failure } from "@/server/errors";
import type { HookAddress, Target } from "@/server/target";
import type { Timeline } from "@/server/timeline/timeline";
import type { WatchList } from "@/server/watcher";
import { ConfigError } from "./config/error";
import type { Confirmation, GatewayView } from "./gateway/types";
import { profileOf, userHome, type Host } from "./host";
import { readInstall, type Install } from "./install";
import { expectedHooks, inferHeld, type Held } from "./ladder/held";
import { buildReport } from "./report";
import { findHook, survey, type Survey } from "./survey";
import { planSwitch, whyReadOnly } from "./switch/plan";
import { watchList } from "./watch-list";

export interface Gateway {
  view(): GatewayView;
  confirm(change: { savedAt: number }): Promise<Confirmation>;
}

interface TargetOptions {
  host: Host;
  gateway: Gateway;
  timeline: Pick<Timeline, "lastRuns">;
  readOnly: boolean;
  demo: Status["demo"];
  onChange: () => void;
}

const READ_ONLY = "This console was started with `--read-only`. Start it without to make changes.";

/** One OpenClaw install over time: its last good reading, and what became of the changes made to it. */
export class OpenClawTarget implements Target {
  /** Null until the config has been readable once. */
  install: Install | null = null;
  private configError: ConfigError | null = null;
  private held: Held | null = null;
  private surveys = new Map<string | undefined, Survey>();
  /** By the hook's folder. */
  private readonly changes = new Map<string, ChangeStatus>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: TargetOptions) {}

  /** Reads the files again, and answers with the places to watch for the next change. */
  reread(): Promise<WatchList> {
    return this.inTurn(async () => {
      await this.read();
      const broken = [this.configError?.problem.place?.file, this.configError?.awaited];
      return watchList(
        this.options.host,
        this.install && this.survey(),
        broken.filter((file) => file !== undefined),
      );
    });
  }

  /** Call when the files or the gateway's view have changed. */
  rejudge(): void {
    this.surveys = new Map();
    const gateway = this.options.gateway.view();
    if (this.install) this.held = inferHeld(this.survey(), gateway, this.held);
    for (const [dir, { state, time }] of this.changes) {
      // A change that was left waiting, or was refused, is in force once the gateway has loaded that config.
      const isOvertaken = gateway.configApplied && (gateway.lastLoad?.time ?? 0) > Date.parse(time);
      if (state !== "saved" && isOvertaken) this.changes.set(dir, { state: "applied", reason: null, time });
    }
    this.options.onChange();
  }

  /** Whether this install's own gateway is answering. */
  hearsGateway(): boolean {
    return this.install !== null && this.survey().heardGateway;
  }

  expectedHooks(event: string, time: number): string[] {
    return expectedHooks(this.held, event, time);
  }

  status(): Status {
    const { host, gateway, readOnly, demo } = this.options;
    return {
      label: `OpenClaw · ${demo ? "demo" : (profileOf(host) ?? "default")}`,
      connection: gateway.view().connection,
      home: userHome(host),
      readOnly: readOnly ? READ_ONLY : this.install && whyReadOnly(this.install),
      demo,
    };
  }

  async report(agent?: string): Promise<HookReport> {
    const lastRuns = await this.options.timeline.lastRuns();
    const { changes, held } = this;
    const configError = this.configError?.problem ?? null;
    if (!this.install) return { hooks: [], problems: [], configError, agent: null, agents: [] };

    const current = this.survey(agent);
    const gateway = current.heardGateway ? this.options.gateway.view() : null;
    const awaitingGateway = [...changes.values()].some(({ state }) => state === "saved");
    const evidence = { gateway, held, lastRuns, awaitingGateway };
    return {
      ...buildReport(current, evidence, { agentWasChosen: agent !== undefined, changes }),
      configError,
    };
  }

  async files({ id, agent }: HookAddress) {
    const current = this.survey(agent);
    const { readHookFiles } = await import("./hook-files");
    return readHookFiles(findHook(current, id).folder, current.install.mask);
  }

  switchHook({ id, agent }: HookAddress, on: boolean, accepted?: string): Promise<SwitchResult> {
    return this.inTurn(async () => {
      await this.read();
      if (this.configError)
        throw new Failure("refused", `Fix the config first. ${this.configError.problem.message}`);
      const { readOnly } = this.status();
      if (readOnly) throw new Failure("read-only", readOnly);

      const current = this.survey(agent);
      const hook = findHook(current, id);
      const { edits, preview } = planSwitch(current, this.options.gateway.view(), hook, on);
      if (edits.length === 0) return { outcome: "unchanged", preview };
      if (affectsOthers(preview) && accepted !== preview.id) return { outcome: "ask", preview };

      await writeEdits(edits);
      void this.follow(hook.folder.dir, current);
      await this.read();
      return { outcome: "saved", preview };
    });
  }

  private async follow(dir: string, { install, problems }: Survey) {
    const savedAt = Date.now();
    const saved: ChangeStatus = { state: "saved", reason: null, time: new Date(savedAt).toISOString() };
    this.changes.set(dir, saved);
    const stranger = problems.find(({ code }) => code === "other-gateway");
    const { state, reason } = stranger
      ? { state: "deferred" as const, reason: stranger.summary }
      : await this.options.gateway.confirm({ savedAt });
    if (this.changes.get(dir) === saved)
      this.changes.set(dir, { ...saved, state, reason: reason && install.mask(reason) });
    this.options.onChange();
  }

  private survey(agent?: string): Survey {
    if (!this.install) throw new Failure("not-found", "No hooks are known while the config cannot be read.");
    const result = this.surveys.get(agent) ?? survey(this.install, this.options.gateway.view(), agent);
    this.surveys.set(agent, result);
    return result;
  }

  private async read() {
    try {
      this.install = await readInstall(this.options.host);
      this.configError = null;
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      this.configError = error;
    }
    this.rejudge();
  }

  /** Reads and writes take turns, so that a slow read never replaces a newer one. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }
}
