import type { Status } from "@/lib/status";
import type { Host } from "@/server/host";
import type { ApiContext } from "./api/trpc";
import { messageOf, refuse } from "./errors";
import { gatewayAddress } from "./openclaw/address";
import type { SampleGateway } from "./openclaw/demo/gateway";
import { controlGateway } from "./openclaw/gateway/control";
import { createFiring } from "./openclaw/gateway/fire";
import { linkGateway, type GatewayLink } from "./openclaw/gateway/link";
import { offlineConfirmation, offlineView } from "./openclaw/gateway/offline";
import type { Unconnected } from "./openclaw/gateway/types";
import { feedHistory, openHistory } from "./openclaw/history";
import type { Install } from "./openclaw/install";
import { PackJobs } from "./openclaw/packs/jobs";
import { NOT_IN_DEMO } from "./openclaw/packs/steps";
import { OpenClawTarget } from "./openclaw/target";
import { openTestBench } from "./openclaw/test-run/bench";
import { Watcher } from "./watcher";

export interface RuntimeOptions {
  host: Host;
  dataDir: string;
  offline: boolean;
  readOnly: boolean;
  demo: Status["demo"];
  sample?: SampleGateway;
}

export interface Runtime extends ApiContext {
  close(): Promise<void>;
}

function whyUnconnected({ demo, offline }: RuntimeOptions): Unconnected {
  if (demo) return { state: "none", reason: "The demo connects to no gateway." };
  if (offline) return { state: "none", reason: "Started with `--offline`, so only files are read." };
  return { state: "none", reason: "The gateway's address is unknown until the config can be read." };
}

/** Starts everything that lives as long as the console: the database, the watches and the gateway link. */
export async function startRuntime(options: RuntimeOptions): Promise<Runtime> {
  const { host, dataDir, offline, readOnly, demo, sample } = options;
  const listeners = new Set<() => void>();
  const announce = () => listeners.forEach((listener) => listener());
  let link: GatewayLink | undefined;
  let isClosed = false;

  const timeline = await openHistory(host, dataDir);
  const target = new OpenClawTarget({
    host,
    dataDir,
    timeline,
    readOnly,
    demo,
    onChange: announce,
    gateway: {
      view: () =>
        link?.view() ?? { ...offlineView(whyUnconnected(options)), recorder: sample?.state() ?? null },
      confirm: async (change) => link?.confirm(change) ?? offlineConfirmation(whyUnconnected(options)),
    },
  });
  await target.reread();
  const sources = feedHistory(timeline, {
    host,
    install: () => target.install,
    hearsGateway: () => target.hearsGateway(),
    expectedHooks: (event, time) => target.expectedHooks(event, time),
    onRecorderNews: () => void link?.refresh(),
  });

  function connect(first: Install): GatewayLink {
    const install = () => target.install ?? first;
    return linkGateway({
      address: () => gatewayAddress(install().config),
      agents: () => install().roster.agents.map(({ id }) => id),
      onChange: () => target.rejudge(),
      onEvent: (event) => sources.onStreamEvent(event),
    });
  }

  async function refresh(): Promise<void> {
    const places = await target.reread();
    if (isClosed) return;
    if (watcher.follow(places)) return refresh();
    if (sample && target.install) {
      sample.load(target.survey());
      target.rejudge();
    }
    if (link) void link.refresh();
    else if (target.install && !offline && !demo) link = connect(target.install);
  }
  const watcher = new Watcher(() => void refresh().catch((error: unknown) => console.error(error)));
  await refresh();
  sources.follow();
  if (!readOnly) timeline.keepPruned((error) => console.error(messageOf(error)));

  // A new run can change a verdict. A flood of them should not rebuild the report for each.
  let pending: NodeJS.Timeout | undefined;
  timeline.onChange(() => {
    pending ??= setTimeout(() => {
      pending = undefined;
      announce();
    }, 500);
  });

  function reach() {
    const { install } = target;
    // Another install's gateway may be the one that answers at this address.
    if (!install || !target.hearsGateway()) refuse("Hookscope is not connected to this install's gateway.");
    return { address: gatewayAddress(install.config), mask: install.mask };
  }
  const gateway = controlGateway(reach, async () => link?.refresh());

  const packs = new PackJobs({
    desk: { host, preview: (intent) => target.preview(intent), save: (...asked) => target.save(...asked) },
    survey: () => target.survey(),
    refusal: () => target.status().readOnly ?? (demo ? NOT_IN_DEMO : null),
    onChange: announce,
  });

  return {
    target,
    timeline,
    openClaw: {
      survey: (agent) => target.survey(agent),
      gatewayView: () => target.gatewayView(),
      gateway,
      packs,
      firing: createFiring(target, timeline, reach),
      tests: openTestBench({ host, dataDir, timeline, survey: (agent) => target.survey(agent) }),
    },
    onStateChange(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    async close() {
      isClosed = true;
      await packs.close();
      watcher.close();
      clearTimeout(pending);
      await Promise.all([link?.close(), sources.close()]);
      await timeline.close();
    },
  };
}
