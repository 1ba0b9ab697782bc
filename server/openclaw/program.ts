import { shortPath } from "@/server/host";
import type { Offer, Program } from "@/server/program";
import type { RuntimeOptions } from "@/server/runtime";
import { extendCli } from "./cli/own-commands";
import { realSetup, type Setup } from "./cli/setup";
import { profileOf } from "./host";
import { isInstalled, locate, targetId } from "./locate";
import { localProfiles, type Profile } from "./profiles";
import { remoteOffers } from "./remote/offers";

const ID = "openclaw";

async function start(setup: Setup, options: RuntimeOptions) {
  return (await import("./runtime")).startRuntime({ ...setup, ...options });
}

function profileOffer({ name, host }: Profile, first: Setup): Offer {
  const setup = { ...first, host };
  return {
    key: `${ID}:${name}`,
    detail: name,
    whyGone: () => (isInstalled(locate(host)) ? null : `The profile \`${name}\` has been moved or deleted.`),
    start: (options) => start(setup, options),
    glance: async () => (await import("./glance")).glance(setup),
  };
}

/** The install that the console was started on, then the machine's other profiles. */
function localOffers(setup: Setup): Offer[] {
  const profiles = localProfiles(setup.host);
  const same = profiles.filter(({ host }) => targetId(host) === targetId(setup.host));
  const first: Offer = {
    key: ID,
    alias: same[0] && `${ID}:${same[0].name}`,
    detail:
      profileOf(setup.host) ??
      same[0]?.name ??
      (profiles.length > 0 ? shortPath(setup.host, locate(setup.host).stateDir) : "default"),
    start: (options) => start(setup, options),
  };
  return [first, ...profiles.filter((it) => !same.includes(it)).map((it) => profileOffer(it, setup))];
}

/** With no install on this machine, the first remote gateway is the default. */
function offersOf(setup: Setup): Offer[] {
  const [first, ...others] = remoteOffers(setup);
  if (!first) return localOffers(setup);
  if (isInstalled(locate(setup.host))) return [...localOffers(setup), first, ...others];
  return [{ ...first, alias: ID }, ...others];
}

export const openClaw: Program = {
  id: ID,
  name: "OpenClaw",
  locate(given) {
    const setup = realSetup(given);
    const paths = locate(setup.host);
    return {
      isInstalled: isInstalled(paths),
      hasRemotes: remoteOffers(setup).length > 0,
      lookedIn: paths.lookedIn,
      dir: paths.stateDir,
      offers: () => Promise.resolve(offersOf(setup)),
    };
  },
  demo: (home) => ({
    key: ID,
    detail: "demo",
    start: async (options) => start(await (await import("./demo/home")).layOutDemo(home), options),
  }),
  extendCli,
  commands: {
    list: async (options) => (await import("./cli/list")).list(options),
    info: async (name, options) => (await import("./cli/info")).info(name, options),
    check: async (options) => (await import("./cli/check")).check(options),
    test: async (name, options) => (await import("./cli/test")).test(name, options),
    openDesk: async (options) => (await import("./cli/desk")).visitDesk(options),
    openChanges: async (options) => (await import("./cli/desk")).visitChanges(options),
    openHistory: async (options) => (await import("./cli/history")).visitHistory(options),
    recorderStatus: async (options) => (await import("./cli/recorder")).readRecorderStatus(options),
  },
};
