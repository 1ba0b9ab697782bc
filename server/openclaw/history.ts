import os from "node:os";
import path from "node:path";
import type { Host } from "@/server/host";
import { openLastingTimeline } from "@/server/timeline/lasting";
import type { Timeline } from "@/server/timeline/timeline";
import { gatewayLogFiles } from "./gateway/log-files";
import { profileOf, resolvePath } from "./host";
import type { Install } from "./install";
import { locate, targetId } from "./locate";
import { spoolFile } from "./recorder/places";
import { openClawSources, type Sources } from "./timeline/sources";

export function openHistory(host: Host, dataDir: string): Promise<Timeline> {
  return openLastingTimeline({ dataDir, target: targetId(host) });
}

/** Every install on a machine has the same default log, so only the usual one is taken to be its writer unasked. */
function isAccountsOwn({ paths }: Install): boolean {
  try {
    return path.dirname(paths.stateDir) === os.userInfo().homedir;
  } catch {
    // A container's user may have no account.
    return false;
  }
}

/** Oldest first. `isHeard`: this install's gateway is answering. */
export function logFilesOf(install: Install, isHeard: boolean): string[] {
  const { settings, host } = install.config;
  const configured = settings.logging?.file && resolvePath(host, settings.logging.file);
  if (!configured && !isAccountsOwn(install) && !isHeard) return [];
  return gatewayLogFiles({ configured, profile: profileOf(host), env: host.env });
}

interface Feed {
  host: Host;
  /** Null while the config cannot be read. The gateway's log then waits, since its secrets are unknown. */
  install: () => Install | null;
  hearsGateway: () => boolean;
  expectedHooks: (event: string, time: number) => string[];
  onRecorderNews?: () => void;
}

export function feedHistory(
  timeline: Timeline,
  { host, install, hearsGateway, expectedHooks, onRecorderNews }: Feed,
): Sources {
  const paths = install()?.paths ?? locate(host);
  return openClawSources({
    timeline,
    commandsLog: paths.commandsLog,
    spool: spoolFile(paths),
    onRecorderNews,
    gatewayLogs() {
      const current = install();
      return current ? logFilesOf(current, hearsGateway()) : [];
    },
    expectedHooks,
    mask: (text) => install()?.mask(text) ?? text,
  });
}
