import type { Timeline } from "@/server/timeline/timeline";
import { openTimeline } from "@/server/timeline/timeline";
import { realPath } from "@/server/files";
import { gatewayLogFiles } from "./gateway/log-files";
import { profileOf, type Host } from "./host";
import type { Install } from "./install";
import { locate } from "./locate";
import { openClawSources, type Sources } from "./timeline/sources";

/** An install's history is filed under its state folder. */
export function openHistory(host: Host, dataDir: string): Promise<Timeline> {
  const { stateDir, stateMovesTo } = locate(host);
  return openTimeline({ dataDir, target: `openclaw:${stateMovesTo ?? realPath(stateDir) ?? stateDir}` });
}

interface Feed {
  host: Host;
  /** Null while the config cannot be read. The gateway's log then waits, since its secrets are unknown. */
  install: () => Install | null;
  expectedHooks: (event: string, time: number) => string[];
}

export function feedHistory(timeline: Timeline, { host, install, expectedHooks }: Feed): Sources {
  return openClawSources({
    timeline,
    commandsLog: (install()?.paths ?? locate(host)).commandsLog,
    gatewayLogs() {
      const config = install()?.config;
      if (!config) return [];
      return gatewayLogFiles({
        configured: config.settings.logging?.file,
        profile: profileOf(config.host),
        env: config.host.env,
      });
    },
    expectedHooks,
    mask: (text) => install()?.mask(text) ?? text,
  });
}
