import { stat } from "@/server/files";
import { shortPath, showPath } from "@/server/host";
import type { Offer, Program } from "@/server/program";
import { realSetup, type Setup } from "./cli/setup";
import { configDirOf } from "./locate";
import { presenceOf } from "./presence";

const ID = "claude-code";

function offerOf({ host, dataDir }: Setup, project: string): Offer {
  const setup = { host: { ...host, project }, dataDir };
  return {
    key: `${ID}:${project}`,
    detail: shortPath(host, project),
    whyGone: () =>
      stat(project)?.isDirectory()
        ? null
        : `The project folder ${showPath(host, project)} has been moved or deleted.`,
    start: async (options) => (await import("./runtime")).startRuntime({ ...setup, ...options }),
    glance: async (options) => (await import("./runtime")).glance({ ...setup, ...options }),
  };
}

/** No other folder can be opened, so an address cannot make the console read or write just anywhere. */
async function offersOf(setup: Setup): Promise<Offer[]> {
  const { knownProjects } = await import("./projects");
  const first = offerOf(setup, setup.host.project);
  const others = knownProjects(setup.host).filter((project) => project !== setup.host.project);
  return [{ ...first, key: ID, alias: first.key }, ...others.map((project) => offerOf(setup, project))];
}

export const claudeCode: Program = {
  id: ID,
  name: "Claude Code",
  locate(options) {
    const setup = realSetup(options);
    const { isInstalled, lookedIn } = presenceOf(setup.host);
    return {
      isInstalled: isInstalled || options.project !== undefined,
      lookedIn,
      dir: configDirOf(setup.host),
      offers: () => offersOf(setup),
    };
  },
  demo: (home) => ({
    key: ID,
    detail: "demo",
    async start(options) {
      const [{ layOutDemo }, { startRuntime }] = await Promise.all([
        import("./demo/home"),
        import("./runtime"),
      ]);
      return startRuntime({ ...(await layOutDemo(home)), ...options });
    },
  }),
  extendCli: (cli) => void cli.option("--project <dir>", "the project's folder (default: the current one)"),
  commands: {
    list: async (options) => (await import("./cli/reports")).list(options),
    info: async (name, options) => (await import("./cli/reports")).info(name, options),
    check: async (options) => (await import("./cli/reports")).check(options),
    test: async (name, options) => (await import("./cli/test")).test(name, options),
    openDesk: async (options) => (await import("./cli/desk")).visitDesk(options),
    openChanges: async (options) => (await import("./cli/desk")).visitChanges(options),
    openHistory: async (options) => (await import("./cli/history")).visitHistory(options),
    recorderStatus: async (options) => (await import("./cli/recorder")).readRecorderStatus(options),
  },
};
