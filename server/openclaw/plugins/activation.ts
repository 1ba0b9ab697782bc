import type { PluginOrigin, PluginSlot } from "@/lib/plugins";
import type { Settings } from "../config/schema";
import { lookUp } from "../config/tree";
import type { PluginManifest } from "./manifest";

/** The rule that settled it. */
export type Cause =
  | "master-off"
  | "denied"
  | "entry-off"
  | "channel-off"
  | "workspace-default"
  | "not-allowed"
  | "bundled-default-off"
  | "slot"
  | "channel-on"
  | "entry-on"
  | "allowed"
  | "default";

export interface Activation {
  /** As in `openclaw plugins list`. */
  enabled: boolean;
  cause: Cause;
  /** A memory plugin that is enabled still does not load while the slot is another's. */
  outOfSlot: boolean;
}

type Subject = Pick<PluginManifest, "id" | "slots" | "channels" | "isDefault"> & { origin: PluginOrigin };

const ALIASES = new Map([
  ["google-gemini-cli", "google"],
  ["minimax-portal", "minimax"],
  ["minimax-portal-auth", "minimax"],
]);

/** The form in which OpenClaw compares the ids in `allow`, `deny` and `entries`. */
function policyId(id: string): string {
  const folded = id.trim().toLowerCase();
  return ALIASES.get(folded) ?? folded;
}

export const isId = (id: string) => (written: string) => policyId(written) === policyId(id);

/** The keys of a plugin's entries. Of several spellings, the last that has a setting decides it. */
export const entryKeysOf = ({ plugins }: Settings, id: string) =>
  Object.keys(plugins?.entries ?? {}).filter(isId(id));

export function entryValue(settings: Settings, id: string, ...keys: string[]): unknown {
  return entryKeysOf(settings, id)
    .map((key) => lookUp(settings.plugins?.entries, [key, ...keys]))
    .findLast((value) => value !== undefined);
}

/** Null where the slot is off, or OpenClaw's own engine fills it. */
export function slotHolder(settings: Settings, slot: PluginSlot): string | null {
  const written = lookUp(settings, ["plugins", "slots", slot]);
  const id = typeof written === "string" ? written.trim() : "";
  if (!id) return slot === "memory" ? "memory-core" : null;
  return id.toLowerCase() === "none" || (slot === "contextEngine" && id === "legacy") ? null : id;
}

/** Empty allows every plugin. */
export const allowlistOf = ({ plugins }: Settings) => (plugins?.allow ?? []).filter((id) => id.trim());

function decide(settings: Settings, { id, origin, channels, isDefault }: Subject): [boolean, Cause] {
  const entry = entryValue(settings, id, "enabled");
  const allowlist = allowlistOf(settings);
  const isAllowed = allowlist.some(isId(id));
  const switches = channels.map((channel) => lookUp(settings, ["channels", channel, "enabled"]));
  const isEngine = slotHolder(settings, "contextEngine") === id;

  if (settings.plugins?.enabled === false) return [false, "master-off"];
  if (settings.plugins?.deny?.some(isId(id))) return [false, "denied"];
  if (entry === false) return [false, "entry-off"];
  if (switches.length > 0 && switches.every((on) => on === false)) return [false, "channel-off"];
  if (origin === "workspace" && !isAllowed && !entry && !isEngine) return [false, "workspace-default"];
  if (isEngine || slotHolder(settings, "memory") === id) return [true, "slot"];
  // A channel passes the allowlist only while its plugin has no `enabled: true` of its own.
  if (origin === "bundled" && !entry && switches.includes(true)) return [true, "channel-on"];
  if (allowlist.length > 0 && !isAllowed) return [false, "not-allowed"];
  if (entry) return [true, "entry-on"];
  if (origin !== "bundled") return [true, isAllowed ? "allowed" : "default"];
  return isDefault ? [true, "default"] : [false, "bundled-default-off"];
}

export function activationOf(settings: Settings, plugin: Subject): Activation {
  const [enabled, cause] = decide(settings, plugin);
  const isOnlyMemory = plugin.slots.length === 1 && plugin.slots[0] === "memory";
  return { enabled, cause, outOfSlot: isOnlyMemory && slotHolder(settings, "memory") !== plugin.id };
}
