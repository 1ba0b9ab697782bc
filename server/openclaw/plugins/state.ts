import { PLUGIN_SLOTS, type PluginRow } from "@/lib/plugins";
import { code } from "@/server/wording";
import type { Settings } from "../config/schema";
import type { Plugin } from "../discovery/plugins";
import { slotHolder, type Cause } from "./activation";

const CAUSES: Record<Cause, string> = {
  "master-off": "`plugins.enabled` is false.",
  denied: "`plugins.deny` lists it.",
  "entry-off": "Its entry turns it off.",
  "channel-off": "Its channel is turned off.",
  "workspace-default": "A workspace's plugin is off until it is turned on.",
  "not-allowed": "`plugins.allow` leaves it out.",
  "bundled-default-off": "Off by default.",
  slot: "A slot selects it.",
  "channel-on": "Its channel is turned on.",
  "entry-on": "Its entry turns it on.",
  allowed: "`plugins.allow` lists it.",
  default: "On by default.",
};

function reasonOf(settings: Settings, { enabled, outOfSlot, cause }: Plugin): string {
  if (!enabled || !outOfSlot) return CAUSES[cause];
  const holder = slotHolder(settings, "memory");
  return `The ${PLUGIN_SLOTS.memory} slot is ${holder ? `held by ${code(holder)}` : "off"}.`;
}

export interface Evidence {
  /** Null where nobody has said. */
  isLoaded: boolean | null;
  /** Who said that it is loaded. */
  by: "gateway" | "recorder";
  hasFailed: boolean;
}

export function stateOf(
  settings: Settings,
  plugin: Plugin,
  { isLoaded, by, hasFailed }: Evidence,
): Pick<PluginRow, "state" | "reason" | "source" | "on"> {
  const reason = reasonOf(settings, plugin);
  const on = plugin.active;
  if (hasFailed) return { state: "failed", reason, source: "gateway", on };
  if (isLoaded) {
    if (on) return { state: "loaded", reason, source: by, on };
    // OpenClaw turns a bundled plugin on for a model or a channel, and keeps `memory-core` beside another for dreaming.
    if (plugin.enabled || plugin.cause === "bundled-default-off")
      return { state: "loaded", reason: "OpenClaw started it by itself.", source: by, on: true };
    return { state: "still-loaded", reason, source: by, on };
  }
  if (plugin.fault) return { state: "invalid", reason: "Its manifest is not valid.", source: "files", on };
  if (!on) return { state: "off", reason, source: "files", on };
  return isLoaded === false && plugin.format === "native"
    ? { state: "idle", reason, source: "gateway", on }
    : { state: "enabled", reason, source: "files", on };
}

/** Why Hookscope cannot switch a plugin, if it cannot. */
export function whyFixed({ fault, cause, channels }: Plugin): string | null {
  if (fault) return "Its manifest has to be corrected first.";
  if (cause === "master-off")
    return "`plugins.enabled` is false, which keeps every plugin off. Set it to true first.";
  if (cause === "channel-off")
    return `${code(`channels.${channels[0] ?? ""}.enabled`)} is false. Turn the channel on in OpenClaw.`;
  return null;
}
