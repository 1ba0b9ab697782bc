import { dataDirOf, thisHost, type CommonOptions } from "@/server/cli/options";
import { refuse } from "@/server/errors";
import type { Host } from "@/server/host";
import type { SampleGateway } from "../demo/gateway";
import { withProfile } from "../host";
import { standIns } from "../profiles";

/** The install that a command works on, and where Hookscope keeps its own data about it. */
export interface Setup {
  host: Host;
  dataDir: string;
  offline: boolean;
  /** Stands in for the demo's gateway. */
  sample?: SampleGateway;
  /** What a command may do with the stored analyses of hooks. */
  cache?: "read" | "keep";
}

export function realSetup({ profile: asked, offline = false }: Omit<CommonOptions, "agent">): Setup {
  const profile = asked ?? standIns(thisHost())[0];
  const host = profile === undefined ? thisHost() : withProfile(thisHost(), profile);
  return { host, dataDir: dataDirOf(host), offline };
}

export async function setUp(options: Omit<CommonOptions, "agent">): Promise<Setup> {
  if (options.demo) return (await import("../demo/home")).layOutDemo();
  // The console shows which one it took and has a switcher. A command would write to it unseen.
  const meant = options.profile === undefined ? standIns(thisHost()) : [];
  if (meant.length > 1)
    refuse(`There is no default install. Choose a profile with \`--profile\`: ${meant.join(", ")}.`);
  return { ...realSetup(options), cache: options.readOnly ? "read" : "keep" };
}
