import { isDeepStrictEqual } from "node:util";
import { maskShapes } from "@/server/changes/redact/rules";
import { failureTeller, refuse } from "@/server/errors";
import { maskOfValues, spellingsOf, worthHiding, type Mask } from "@/server/mask";
import type { Timeline } from "@/server/timeline/timeline";
import { asAdmin } from "../gateway/control";
import { linkGateway, type GatewayLink } from "../gateway/link";
import type { Rpc } from "../gateway/rpc";
import type { Session } from "../gateway/session";
import type { GatewayAddress, GatewayView } from "../gateway/types";
import type { Sources } from "../overview/sources";
import type { Remote } from "./book";
import { remoteConfigReply, type RemoteConfig } from "./config";
import type { Admin, DeskGateway } from "./desk";
import { RemoteFeed } from "./feed";
import { remoteRunOrder } from "./report";
import { defaultAgent, sightOf, type Sight } from "./sight";

const SPOOL_POLL_MS = 1000;
/** The gateway logs each call of a method that it lacks, as with a recorder too old to page its spool. */
const SPOOL_RETRY_MS = 60_000;
/** `config.patch` answers once the gateway has reloaded, which waits for work in progress. */
const WRITE_LIMIT_MS = 120_000;

interface ContactOptions {
  /** Asked before each sign-in, so a new secret needs no restart. */
  remote: () => Remote;
  timeline: Timeline;
  onChange: () => void;
  onNews: () => void;
}

/** Keeps up with one remote gateway: what it says of its hooks and config, and what happens in it. */
export class Contact implements DeskGateway {
  private readonly link: GatewayLink;
  private readonly feed: RemoteFeed;
  private agent: { session: Session; id: string } | null = null;
  private config: { session: Session; reply: RemoteConfig | null } | null = null;
  private announced: { session?: Session | null; state?: unknown } = {};
  private reading = Promise.resolve();
  private spoolTimer: NodeJS.Timeout | undefined;
  private isClosed = false;
  private misses = 0;
  private address: GatewayAddress | undefined;
  private maskOwnSecret: Mask = (text) => text;
  private readonly report = failureTeller();

  constructor(private readonly options: ContactOptions) {
    const install = { mask: this.mask, expectedHooks: this.expectedHooks };
    this.feed = new RemoteFeed(options.timeline, install, () => void this.link.refresh());
    this.link = linkGateway({
      address: () => this.latestAddress(),
      agents: () => (this.agent ? [this.agent.id] : []),
      onChange: () => void this.readConfig(),
      onNews: options.onNews,
      onEvent: (event) => this.feed.onStreamEvent(event),
      onLog: (entry) => this.feed.onLog(entry),
    });
    void this.pollSpool();
  }

  /** Its other secrets are not known here. The gateway masks its log, and the recorder its spool. */
  readonly mask: Mask = (text) => maskShapes(this.maskOwnSecret(text));

  view(): GatewayView {
    return this.link.view();
  }

  rpc(): Rpc | null {
    return this.link.rpc();
  }

  sources(): Sources {
    return {
      survey: null,
      view: this.view(),
      rpc: this.rpc(),
      url: this.address?.url ?? null,
      mask: this.mask,
    };
  }

  /** The hooks, or why they are unknown. */
  sight(): Sight | string {
    const gateway = this.view();
    if ("reason" in gateway.connection)
      return "Hookscope is not connected to the gateway, and has no files to go by.";
    if (!this.config || this.config.session !== this.link.session())
      return "The gateway has not answered yet.";
    const { reply } = this.config;
    if (!reply) return "The gateway did not give its config.";
    if (!reply.isValid)
      return "The gateway's config file is not valid. Run `openclaw doctor` on its machine.";
    return (
      sightOf(gateway, reply) ??
      "The gateway does not list its hooks, as older releases cannot. Run Hookscope on its machine."
    );
  }

  async refresh(): Promise<void> {
    await this.link.refresh();
    await this.readConfig();
  }

  async look(): Promise<Sight> {
    await this.refresh();
    const [sight, { connection }] = [this.sight(), this.view()];
    return typeof sight === "string" ? refuse("reason" in connection ? connection.reason : sight) : sight;
  }

  asAdmin<Result>(work: (session: Admin) => Promise<Result>): Promise<Result> {
    const address = this.latestAddress();
    if ("state" in address) refuse(address.reason);
    return asAdmin(() => ({ address, mask: this.mask }), WRITE_LIMIT_MS, work).finally(this.options.onChange);
  }

  async confirm(change: { savedAt: number }) {
    const { state, reason } = await this.link.confirm(change);
    return { state, reason: reason && this.mask(reason) };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.spoolTimer);
    await Promise.all([this.link.close(), this.feed.close()]);
  }

  private latestAddress(): GatewayAddress | { state: "none"; reason: string } {
    const remote = this.options.remote();
    if ("fault" in remote) return { state: "none", reason: remote.fault };
    const { token, password } = (this.address = remote.address);
    const secrets = [token, password].flatMap((it) => (it ? spellingsOf(it) : []));
    this.maskOwnSecret = maskOfValues(worthHiding([], secrets));
    return remote.address;
  }

  private readonly expectedHooks = (event: string, time: number): string[] => {
    const sight = this.sight();
    if (typeof sight === "string" || !sight.config.isApplied) return [];
    if (time < (sight.gateway.lastLoad?.time ?? Infinity)) return [];
    return remoteRunOrder(sight, event).hooks.filter((name) => name !== null);
  };

  /** One reading at a time, so that a slow one never replaces a newer. */
  private readConfig(): Promise<void> {
    const read = async () => {
      const session = this.link.session();
      if (session && this.agent?.session !== session) {
        this.agent = { session, id: await defaultAgent(session) };
        await this.link.refresh();
      }
      if (session) this.config = { session, reply: await session.ask("config.get", {}, remoteConfigReply) };
      // An open review asks again at each change, and its asking leads here.
      const now = [this.view(), this.config?.reply];
      if (session === this.announced.session && isDeepStrictEqual(now, this.announced.state)) return;
      this.announced = { session, state: now };
      this.options.onChange();
    };
    return (this.reading = this.reading.then(read).catch(this.report));
  }

  private async pollSpool(): Promise<void> {
    const session = this.view().recorder && this.link.session();
    const isAnswered = !session || (await this.feed.readSpool(session).catch(this.report));
    this.misses = isAnswered ? 0 : this.misses + 1;
    const wait = Math.min(SPOOL_POLL_MS * 2 ** this.misses, SPOOL_RETRY_MS);
    if (!this.isClosed) this.spoolTimer = setTimeout(() => void this.pollSpool(), wait);
  }
}
