import { messageOf, refuse } from "@/server/errors";
import { createAnnouncer, keepReading, type Runtime, type RuntimeOptions } from "@/server/runtime";
import type { Timeline } from "@/server/timeline/timeline";
import { gatewayAddress } from "./address";
import { readWithAnalyses } from "./analyses";
import type { Setup } from "./cli/setup";
import { controlGateway } from "./gateway/control";
import { createFiring } from "./gateway/fire";
import { linkGateway, type GatewayLink } from "./gateway/link";
import { offlineConfirmation, offlineView } from "./gateway/offline";
import { Restarts } from "./gateway/restart";
import { restartOffer, restartService } from "./gateway/service";
import type { Unconnected } from "./gateway/types";
import { feedHistory, openHistory } from "./history";
import type { Install } from "./install";
import { PackJobs } from "./packs/jobs";
import { NOT_IN_DEMO } from "./packs/steps";
import { RemoteBook } from "./remote/book";
import { isRemoteMode, remoteByConfig } from "./remote/by-config";
import { startRemoteRuntime } from "./remote/runtime";
import { openSkills } from "./skills/shelf";
import { OpenClawTarget } from "./target";
import { openTestBench } from "./test-run/bench";

type Options = Setup & RuntimeOptions;

function whyUnconnected({ demo, offline }: Options): Unconnected {
  if (demo) return { state: "none", reason: "The demo connects to no gateway." };
  if (offline) return { state: "none", reason: "Started with `--offline`, so only files are read." };
  return { state: "none", reason: "The gateway's address is unknown until the config can be read." };
}

/** An install that uses another machine's gateway is shown as that gateway. */
export async function startRuntime(options: Options): Promise<Runtime> {
  const find = remoteByConfig(options.host, options.dataDir);
  const remote = find();
  if (remote) return startRemoteRuntime(remote, find, options);

  const timeline = await openHistory(options.host, options.dataDir);
  try {
    return await startLocalRuntime(options, timeline);
  } catch (error) {
    await timeline.close();
    throw error;
  }
}

/** Starts everything that lives as long as the target is open: the watches and the gateway link. */
async function startLocalRuntime(options: Options, timeline: Timeline): Promise<Runtime> {
  const { key, host, dataDir, offline, readOnly, demo, sample } = options;
  const announcer = createAnnouncer();
  let link: GatewayLink | undefined;

  const target = new OpenClawTarget({
    key,
    host,
    dataDir,
    timeline,
    readOnly,
    demo,
    onChange: announcer.announce,
    gateway: {
      view: () =>
        link?.view() ?? { ...offlineView(whyUnconnected(options)), recorder: sample?.state() ?? null },
      confirm: async (change) => link?.confirm(change) ?? offlineConfirmation(whyUnconnected(options)),
    },
  });
  await readWithAnalyses(options, async () => {
    await target.reread();
    return target.install ? target.survey().hooks.map(({ folder }) => folder) : [];
  });
  const sources = feedHistory(timeline, {
    host,
    install: () => target.install,
    hearsGateway: () => target.hearsGateway(),
    expectedHooks: (event, time) => target.expectedHooks(event, time),
    onRecorderNews: () => void link?.refresh(),
  });

  const rpc = () => sample?.rpc() ?? (target.hearsGateway() ? (link?.rpc() ?? null) : null);
  const restarts = new Restarts({
    connection: () => target.gatewayView().connection,
    offer: () => restartOffer(target.install && target.survey(), target.gatewayView().connection, rpc()),
    request: () => gateway.restart(),
    runCommand: () => restartService(target.survey().install),
    onChange: announcer.announce,
  });

  function connect(first: Install): GatewayLink {
    const install = () => target.install ?? first;
    return linkGateway({
      address: () => gatewayAddress(install().config),
      agents: () => install().roster.agents.map(({ id }) => id),
      onChange() {
        target.rejudge();
        restarts.follow();
      },
      onNews: announcer.announceSoon,
      onEvent: (event) => sources.onStreamEvent(event),
    });
  }

  function afterRead() {
    if (sample && target.install) {
      sample.load(target.survey());
      target.rejudge();
    }
    if (link) void link.refresh();
    else if (target.install && !offline && !demo) link = connect(target.install);
  }
  const stopReading = await keepReading(() => target.reread(), afterRead);
  sources.follow();
  if (!readOnly) timeline.keepPruned((error) => console.error(messageOf(error)));
  announcer.followRuns(timeline);
  const stopTrickle = sample?.trickle();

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
    onChange: announcer.announce,
  });

  const skills = openSkills({ survey: (agent) => target.survey(agent), rpc, onChange: announcer.announce });

  return {
    target,
    timeline,
    openClaw: {
      survey: (agent) => target.survey(agent),
      gatewayView: () => target.gatewayView(),
      rpc,
      sources: () => ({
        survey: target.install && target.survey(),
        view: target.gatewayView(),
        rpc: rpc(),
        url: target.install && gatewayAddress(target.install.config).url,
        mask: (text) => target.install?.mask(text) ?? text,
      }),
      restarts,
      gateway,
      packs,
      skills,
      firing: createFiring(target, timeline, reach),
      tests: openTestBench({ host, dataDir, timeline, survey: (agent) => target.survey(agent) }),
    },
    remotes: demo ? undefined : new RemoteBook(dataDir),
    onStateChange: announcer.listen,
    isOutdated: () => target.install !== null && isRemoteMode(target.install.config),
    async close() {
      stopTrickle?.();
      stopReading();
      skills.close();
      restarts.close();
      await packs.close();
      announcer.close();
      await Promise.all([link?.close(), sources.close()]);
      await timeline.close();
    },
  };
}
