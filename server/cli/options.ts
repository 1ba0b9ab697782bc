import path from "node:path";
import { userHome, type Host } from "@/server/host";
import type { SampleGateway } from "@/server/openclaw/demo/gateway";
import { withProfile } from "@/server/openclaw/host";

export interface CommonOptions {
  profile?: string;
  offline?: boolean;
  demo?: boolean;
  readOnly?: boolean;
  agent?: string;
  json?: boolean;
}

/** The install that a command works on, and where Hookscope keeps its own data about it. */
export interface Setup {
  host: Host;
  dataDir: string;
  offline: boolean;
  /** Stands in for the demo's gateway. */
  sample?: SampleGateway;
}

export async function setUp({
  profile,
  offline = false,
  demo,
}: Omit<CommonOptions, "agent">): Promise<Setup> {
  if (demo)
    return { ...(await (await import("@/server/openclaw/demo/home")).createDemoHome()), offline: true };

  const given: Host = { env: { ...process.env }, cwd: process.cwd() };
  const host = profile === undefined ? given : withProfile(given, profile);
  const dataDir = path.resolve(host.env.HOOKSCOPE_HOME || path.join(userHome(host), ".hookscope"));
  return { host, dataDir, offline };
}

/** Aborts on Ctrl-C, or when the process is told to end. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => controller.abort());
  return controller.signal;
}
