import type { Offer, Program } from "@/server/program";
import type { RuntimeOptions } from "@/server/runtime";
import { extendCli } from "./cli/own-commands";
import { realSetup, type Setup } from "./cli/setup";
import { profileOf } from "./host";
import { isInstalled, locate } from "./locate";

const ID = "openclaw";

async function start(setup: Setup, options: RuntimeOptions) {
  return (await import("./runtime")).startRuntime({ ...setup, ...options });
}

export const openClaw: Program = {
  id: ID,
  name: "OpenClaw",
  locate(given) {
    const setup = realSetup(given);
    const paths = locate(setup.host);
    const offer: Offer = {
      key: ID,
      detail: profileOf(setup.host) ?? "default",
      start: (options) => start(setup, options),
    };
    return {
      isInstalled: isInstalled(paths),
      lookedIn: paths.lookedIn,
      dir: paths.stateDir,
      offers: () => Promise.resolve([offer]),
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
