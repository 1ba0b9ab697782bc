import type { ChangeStatus } from "@/lib/change";
import type { HookReport } from "@/lib/hook";
import type { CheckedIntent } from "@/lib/intent";
import type { EventCount } from "@/lib/runs";
import type { Status } from "@/lib/status";
import type { TimelineEvent } from "@/lib/timeline";
import type { RecorderState } from "@/recorder/openclaw/format";
import type { ChangeDesk } from "@/server/changes/desk";
import { LiveDesk, READ_ONLY_CONSOLE } from "@/server/changes/live-desk";
import { Failure, messageOf } from "@/server/errors";
import { userHome, type Host } from "@/server/host";
import type { HookAddress, Target } from "@/server/target";
import type { WatchList } from "@/server/watcher";
import { ChangeTracker } from "./change-tracker";
import { openDesk, whyReadOnly } from "./changes";
import { stuckAt } from "./checks/runs";
import { ConfigError } from "./config/error";
import { explainEvent, mapEvents } from "./event-map";
import type { Confirmation, GatewayView } from "./gateway/types";
import { profileOf } from "./host";
import { readInstall, type Install } from "./install";
import { expectedHooks, inferHeld, type Held } from "./ladder/held";
import { runOrder, type RunOrder } from "./ladder/run-order";
import { recorderStatus } from "./recorder/status";
import { versionOf } from "./releases/rules";
import { buildReport } from "./report";
import { lastRunsOf, readRunHistory, type RunHistory, type RunSource } from "./run-history";
import { findHook, lazySurvey, type Survey } from "./survey";
import { watchList } from "./watch-list";

export interface Gateway {
  view(): GatewayView;
  confirm(change: { savedAt: number }): Promise<Confirmation>;
}

interface TargetOptions {
  key: string;
  host: Host;
  dataDir: string;
  gateway: Gateway;
  timeline: RunSource;
  readOnly: boolean;
  demo: Status["demo"];
  onChange: () => void;
}

const HOUR_MS = 60 * 60 * 1000;

/** One OpenClaw install over time: its last good reading, and the changes made to it. */
export class OpenClawTarget implements Target {
  /** Null until the config has been readable once. */
  install: Install | null = null;
  private configError: ConfigError | null = null;
  private held: Held | null = null;
  /** Outlasts a lost connection, since the gateway's process may too. */
  private lastHeld: Held | null = null;
  private surveys = new Map<string | undefined, Survey>();
  /** What this install's gateway last said it is. */
  private runningVersion: string | null = null;
  private readonly host: Host;
  private readonly desk: ChangeDesk;
  private readonly live: LiveDesk;
  private readonly tracker: ChangeTracker;
  private stuckAlarm: NodeJS.Timeout | undefined;

  constructor(private readonly options: TargetOptions) {
    const { host, dataDir, gateway, onChange } = options;
    this.host = { ...host, runningVersion: () => this.runningVersion };
    this.desk = openDesk(this.host, dataDir, () => gateway.view());
    this.live = new LiveDesk(this.desk, () => this.read());
    this.tracker = new ChangeTracker(this.desk.history, (change) => this.confirm(change), onChange);
  }

  /** Reads the files again, and answers with the places to watch for the next change. */
  async reread(): Promise<WatchList> {
    await this.live.reread();
    const others = [
      this.configError?.problem.place?.file,
      this.configError?.awaited,
      ...this.desk.history.watched(),
    ];
    return watchList(
      this.options.host,
      this.install && this.survey(),
      others.filter((file) => file !== undefined),
    );
  }

  /** Call when the files or the gateway's view have changed. */
  rejudge(): void {
    this.surveys = new Map();
    const gateway = this.options.gateway.view();
    if (this.install) this.held = inferHeld(this.survey(), gateway, this.lastHeld);
    this.lastHeld = this.held ?? this.lastHeld;
    this.followGateway(gateway);
    this.tracker.update(this.hearsGateway() ? gateway : null);
    this.options.onChange();
  }

  survey(agent?: string): Survey {
    if (!this.install) throw new Failure("not-found", "No hooks are known while the config cannot be read.");
    const result = this.surveys.get(agent) ?? lazySurvey(this.install, this.options.gateway.view(), agent);
    this.surveys.set(agent, result);
    return result;
  }

  gatewayView(): GatewayView {
    return this.options.gateway.view();
  }

  /** Whether this install's own gateway is answering. */
  hearsGateway(): boolean {
    return this.install !== null && this.survey().heardGateway;
  }

  expectedHooks(event: string, time: number): string[] {
    return expectedHooks(this.held, event, time);
  }

  /** The handlers that an event would run now, in order. */
  runOrder(event: string): RunOrder {
    return runOrder(this.survey(), this.recorder()?.load?.handlers, event);
  }

  /** Null unless this install's own gateway runs one. The demo's is a sample. */
  recorder(): RecorderState | null {
    return this.options.demo || this.hearsGateway() ? this.options.gateway.view().recorder : null;
  }

  status(): Status {
    const { key, host, gateway, readOnly, demo } = this.options;
    const heard = demo || this.hearsGateway() ? gateway.view() : null;
    return {
      key,
      program: "openclaw",
      label: `OpenClaw · ${demo ? "demo" : (profileOf(host) ?? "default")}`,
      connection: gateway.view().connection,
      recorder: this.install && recorderStatus(this.install, heard),
      home: userHome(host),
      readOnly: readOnly ? READ_ONLY_CONSOLE : this.install && whyReadOnly(this.install.config),
      demo,
    };
  }

  async report(agent?: string): Promise<HookReport> {
    const history = await readRunHistory(this.options.timeline);
    this.awaitStuckRun(history);
    const configError = this.configError?.problem ?? null;
    if (!this.install) return { hooks: [], problems: [], configError, agent: null, agents: [] };

    const current = this.survey(agent);
    const gateway = current.heardGateway ? this.options.gateway.view() : null;
    const evidence = {
      gateway,
      held: this.held,
      recorder: this.recorder(),
      history,
      lastRuns: lastRunsOf(history, this.install),
      awaitingGateway: this.tracker.isAwaiting,
    };
    const view = { agentWasChosen: agent !== undefined, changes: this.tracker.statuses() };
    return { ...buildReport(current, evidence, view), configError };
  }

  async files({ id, agent }: HookAddress) {
    const current = this.survey(agent);
    const { readHookFiles } = await import("./hook-files");
    return readHookFiles(findHook(current, id), current.install.mask);
  }

  async helper({ id, agent }: HookAddress, file: string) {
    const current = this.survey(agent);
    const { readHelper } = await import("./hook-files");
    return readHelper(findHook(current, id), file, current.install.mask);
  }

  async eventMap(counts: EventCount[]) {
    const { hooks } = await this.report();
    return mapEvents({ hooks, runOrder: (event) => this.runOrder(event) }, counts, this.install?.rules);
  }

  async explain(row: TimelineEvent) {
    const { hooks } = await this.report();
    return explainEvent({ hooks, runOrder: (event) => this.runOrder(event) }, row);
  }

  preview(intent: CheckedIntent) {
    return this.desk.preview(intent);
  }

  save(intent: CheckedIntent, accepted?: string) {
    return this.live.save(intent, accepted);
  }

  changes(page: { cursor?: number | null; limit: number }) {
    return this.desk.history.page(page);
  }

  /** Without a package, the gateway's word on its release decides the rules. */
  private followGateway({ connection }: GatewayView) {
    const version = this.hearsGateway() ? versionOf(connection) : null;
    if (version === null || version === this.runningVersion) return;
    this.runningVersion = version;
    if (!this.install?.release.version)
      this.reread().catch((error: unknown) => console.error(messageOf(error)));
  }

  /** A run becomes stuck through nothing happening, so nothing else would have the report made again. */
  private awaitStuckRun({ unfinished }: RunHistory) {
    clearTimeout(this.stuckAlarm);
    const waits = unfinished.map((run) => Math.ceil(stuckAt(run) - Date.now())).filter((wait) => wait > 0);
    // The cap is for a run from a clock that was ahead: a timer cannot hold more than 24 days.
    if (waits.length > 0)
      this.stuckAlarm = setTimeout(this.options.onChange, Math.min(...waits, HOUR_MS)).unref();
  }

  private async confirm(change: { savedAt: number }): Promise<ChangeStatus> {
    const stranger = this.install && this.survey().problems.find(({ code }) => code === "other-gateway");
    if (stranger) return { state: "deferred", reason: `${stranger.summary}.` };
    const { state, reason } = await this.options.gateway.confirm(change);
    return { state, reason: reason && (this.install?.mask(reason) ?? null) };
  }

  private async read() {
    try {
      this.install = await readInstall(this.host);
      this.configError = null;
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      this.configError = error;
    }
    this.rejudge();
  }
}
