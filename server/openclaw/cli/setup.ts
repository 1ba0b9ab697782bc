import { dataDirOf, thisHost, type CommonOptions } from "@/server/cli/options";
import type { Host } from "@/server/host";
import type { SampleGateway } from "../demo/gateway";
import { withProfile } from "../host";

/** The install that a command works on, and where Hookscope keeps its own data about it. */
export interface Setup {
  host: Host;
  dataDir: string;
  offline: boolean;
  /** Stands in for the demo's gateway. */
  sample?: SampleGateway;
}

export function realSetup({ profile, offline = false }: Omit<CommonOptions, "agent">): Setup {
  const host = profile === undefined ? thisHost() : withProfile(thisHost(), profile);
  return { host, dataDir: dataDirOf(host), offline };
}

export async function setUp(options: Omit<CommonOptions, "agent">): Promise<Setup> {
  return options.demo ? (await import("../demo/home")).layOutDemo() : realSetup(options);
}
