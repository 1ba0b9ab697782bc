import type { HeldTypedHook } from "@/recorder/openclaw/format";
import { whyUntraced } from "@/recorder/openclaw/typed/kinds";
import type { Install } from "../install";
import { catalogOf, isRecorder } from "../plugins/catalog";
import { predictTyped } from "../plugins/predict";
import { tracesTyped } from "../recorder/configured";

const FAILURES = new Map([["crm-sync", "Error: Cannot find module '@acme/crm-client'"]]);

const activeIn = (install: Install) => catalogOf(install).filter(({ active }) => active);

/** The `plugins` of a reply to `health`. */
export function samplePlugins(install: Install) {
  const ids = activeIn(install).map(({ id }) => id);
  return {
    loaded: ids.filter((id) => !FAILURES.has(id)),
    errors: [...FAILURES].filter(([id]) => ids.includes(id)).map(([id, error]) => ({ id, error })),
  };
}

export function sampleTypedHooks(install: Install): HeldTypedHook[] {
  return activeIn(install)
    .filter((plugin) => !FAILURES.has(plugin.id) && !isRecorder(plugin))
    .flatMap((plugin) => predictTyped(install.config, plugin))
    .filter(({ idle }) => idle === null)
    .map(({ plugin, name, priority }) => ({
      plugin,
      name,
      priority: priority ?? 0,
      untraced: whyUntraced(name, tracesTyped(install.config)),
    }));
}
