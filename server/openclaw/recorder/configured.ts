import { PLUGIN_ID } from "@/recorder/openclaw/format";
import type { RecorderStatus } from "@/lib/recorder";
import { realPath } from "@/server/files";
import type { Config } from "../config/read";
import { lookUp } from "../config/tree";
import { resolvePath } from "../host";
import { ENTRY_KEY } from "./places";

/** OpenClaw compares plugin ids in this way. */
export const isRecorderId = (id: string) => id.trim().toLowerCase() === PLUGIN_ID;

/** The positions in `plugins.load.paths` that name a folder, however they spell it. */
export function listingsOf(folder: string, { settings, host }: Config): number[] {
  const real = (dir: string) => realPath(dir) ?? dir;
  return (settings.plugins?.load?.paths ?? []).flatMap((given, index) =>
    real(resolvePath(host, given)) === real(folder) ? [index] : [],
  );
}

/** An empty list allows every plugin. */
export function isLeftOutOfAllowlist({ settings }: Config): boolean {
  const allowed = (settings.plugins?.allow ?? []).filter((id) => id.trim());
  return allowed.length > 0 && !allowed.some(isRecorderId);
}

export const recordsText = ({ settings }: Config) =>
  lookUp(settings, [...ENTRY_KEY, "config", "recordText"]) === true;

export const tracesTyped = ({ settings }: Config) =>
  lookUp(settings, [...ENTRY_KEY, "config", "traceTyped"]) === true;

/** What in the config keeps an installed recorder from recording. */
export function obstaclesIn(config: Config): Pick<RecorderStatus, "reason" | "fix">[] {
  const { plugins, hooks } = config.settings;
  const fix = { label: "Repair", intent: { kind: "recorder", installed: true } } as const;
  return [
    plugins?.enabled === false && {
      reason: "`plugins.enabled` is false, so no plugin loads, the recorder included. Set it to true.",
    },
    plugins?.deny?.some(isRecorderId) && {
      reason: `\`plugins.deny\` lists \`${PLUGIN_ID}\`, so the recorder does not load. Take it off that list.`,
    },
    plugins?.entries?.[PLUGIN_ID]?.enabled === false && {
      reason: "The recorder is disabled in `plugins.entries`. Install it again to enable it.",
      fix,
    },
    isLeftOutOfAllowlist(config) && {
      reason: "`plugins.allow` leaves the recorder out. Install it again to add it to that list.",
      fix,
    },
    hooks?.internal?.enabled === false && {
      reason:
        "The master switch is off, which silences every hook and the recorder too. Turn it on to record.",
      fix: { label: "Turn it on", intent: { kind: "all-hooks", master: true } } as const,
    },
  ].filter((obstacle) => typeof obstacle === "object");
}
