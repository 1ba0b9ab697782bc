import type { TypedListener } from "@/lib/plugins";
import { code } from "@/server/wording";
import type { Config } from "../config/read";
import type { Plugin } from "../discovery/plugins";
import { entryValue } from "./activation";
import { registrationsOf } from "./registrations";
import { TYPED_HOOKS, typedNamesOf } from "./typed-table";

/** The grant without which OpenClaw drops a plugin's handler for this typed hook. */
export function missingGrant(
  { settings, followed }: Config,
  { id, origin }: Plugin,
  name: string,
): string | undefined {
  return TYPED_HOOKS.get(name)?.needs?.find((grant) => {
    const isImplied =
      grant === "allowPromptInjection" || origin === "bundled" || !followed.rules.guardsConversations;
    return !(entryValue(settings, id, "hooks", grant) ?? isImplied);
  });
}

/** Being enabled is not enough: a gateway starts a user's plugin only if the manifest and the config both ask. */
export function whyNotStarted(
  { settings, followed }: Config,
  plugin: Plugin,
): "not-named" | "no-activation" | null {
  const { id, origin, format, cause, asksToStart, channels } = plugin;
  if (!followed.rules.startsPluginsOnRequest) return null;
  if (origin === "bundled" || format === "bundle" || channels.length > 0) return null;
  const policy = ["allowConversationAccess", "allowPromptInjection", "timeoutMs", "timeouts"];
  if (policy.some((key) => entryValue(settings, id, "hooks", key))) return null;
  return !asksToStart ? "no-activation" : cause === "default" ? "not-named" : null;
}

/** The typed hooks in a plugin's code, each with what the files say would keep it from running. */
export function predictTyped(config: Config, plugin: Plugin, isLoaded = false): TypedListener[] {
  function whyIdle(name: string): string | null {
    if (!plugin.active && !isLoaded) return "Its plugin is off.";
    if (!typedNamesOf(config.followed.rules).includes(name)) return `This release has no ${code(name)}.`;
    const grant = missingGrant(config, plugin, name);
    if (grant) return `Its plugin lacks ${code(grant)}.`;
    return isLoaded ? null : whyNotStarted(config, plugin) && "The gateway does not start its plugin.";
  }
  return registrationsOf(plugin).typed.map((call) => ({
    ...call,
    plugin: plugin.id,
    source: "code",
    idle: whyIdle(call.name),
  }));
}
