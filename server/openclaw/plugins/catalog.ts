import path from "node:path";
import { PLUGIN_ID } from "@/recorder/openclaw/format";
import { subfolders } from "@/server/files";
import { pluginOf, rankOf, type Plugin } from "../discovery/plugins";
import type { Install } from "../install";
import { readShippedManifest } from "./manifest";

export interface CatalogPlugin extends Plugin {
  /** The folders of the same id that lose to this one. */
  hides: string[];
}

export const isRecorder = ({ id }: { id: string }) => id === PLUGIN_ID;

export const RECORDER_LOCK = "The recorder is installed and removed in Settings.";

/** In the package, the bundled plugins lie beside the bundled hooks. */
function bundledPlugins({ release: { packageDir, bundledHooksDir }, config }: Install): Plugin[] {
  const dist = packageDir ? path.join(packageDir, "dist") : bundledHooksDir && path.dirname(bundledHooksDir);
  return (dist ? subfolders(path.join(dist, "extensions")) : []).flatMap((dir) => {
    const manifest = readShippedManifest(dir);
    return manifest && !manifest.fault ? [pluginOf(config, manifest, "bundled")] : [];
  });
}

const catalogs = new WeakMap<Install, CatalogPlugin[]>();

/** Every plugin that the gateway would find, one for each id. An invalid folder stands for an id that no valid one has. */
export function catalogOf(install: Install): CatalogPlugin[] {
  const known = catalogs.get(install);
  if (known) return known;
  const ranked = [...install.discovery.gateway.pluginCandidates, ...bundledPlugins(install)].sort(
    (a, b) => Number(a.fault !== null) - Number(b.fault !== null) || rankOf(a) - rankOf(b),
  );
  const winners = new Map<string, CatalogPlugin>();
  for (const plugin of ranked) {
    const winner = winners.get(plugin.id);
    if (winner) winner.hides.push(plugin.dir);
    else winners.set(plugin.id, { ...plugin, active: plugin.active && !plugin.fault, hides: [] });
  }
  const catalog = [...winners.values()];
  catalogs.set(install, catalog);
  return catalog;
}
