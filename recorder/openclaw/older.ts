import { FAMILIES } from "./format";
import { dig, type Handler, shared } from "./internals";

/**
 * Older releases keep plugins' listeners among the folders' handlers, where the recorder's does not last:
 * 2026.4.2 clears them all before it loads the folders, and 2026.7.35 replaces it whenever plugins are loaded
 * again. There the recorder adds one of its own. Returns the way to take it out.
 */
export function listenOnOlderRelease(scope: object, listener: Handler): (() => void) | undefined {
  const handlers = shared(scope, "internalHookHandlers");
  const registry = dig(shared(scope, "pluginRegistryState"), "activeRegistry");
  const isOlder = Array.isArray(dig(registry, "hooks")) && dig(registry, "legacyInternalHooks") === undefined;
  if (!isOlder || !(handlers instanceof Map)) return undefined;

  const lists = handlers as Map<string, Handler[]>;
  for (const family of FAMILIES) lists.set(family, [listener, ...(lists.get(family) ?? [])]);
  return () => {
    for (const family of FAMILIES) {
      const rest = lists.get(family)?.filter((handler) => handler !== listener) ?? [];
      if (rest.length > 0) lists.set(family, rest);
      else lists.delete(family);
    }
  };
}
