import { existsSync } from "node:fs";
import path from "node:path";
import type { PluginOrigin } from "@/lib/plugins";
import { stat, subfolders } from "@/server/files";
import type { Config } from "../config/read";
import { resolvePath } from "../host";
import { activationOf, type Activation } from "../plugins/activation";
import { readPluginManifest, type PluginManifest } from "../plugins/manifest";

export interface Plugin extends PluginManifest, Activation {
  origin: PluginOrigin;
  /** OpenClaw's own installer put it there. */
  isTracked: boolean;
  /** The config lets it load. */
  active: boolean;
}

const IGNORED_FOLDER = /^(\.git|\.hg|\.svn|node_modules|build|dist|coverage)$|\.bak$|\.backup-|\.disabled/i;

interface PluginPlaces {
  configDir: string;
  workspace: string;
  installedDirs: string[];
}

export function pluginOf(
  config: Config,
  manifest: PluginManifest,
  origin: PluginOrigin,
  isTracked = false,
): Plugin {
  const activation = activationOf(config.settings, { ...manifest, origin });
  const active = activation.enabled && !activation.outOfSlot;
  return { ...manifest, ...activation, origin, isTracked, active };
}

/** Of several folders with one id, OpenClaw takes the one with the lowest rank. */
export function rankOf({ origin, isTracked }: Plugin): number {
  return isTracked ? 1 : { config: 0, bundled: 2, workspace: 3, global: 4 }[origin];
}

/**
 * The plugins that the user added. Those that ship with OpenClaw bring no hook folders. `candidates` also has
 * the folders that lose to another or are not valid.
 */
export function findPlugins(config: Config, { configDir, workspace, installedDirs }: PluginPlaces) {
  const within = (dir: string) => subfolders(dir).filter((it) => !IGNORED_FOLDER.test(path.basename(it)));
  const loadPaths = (config.settings.plugins?.load?.paths ?? []).map((given) =>
    resolvePath(config.host, given),
  );
  const named = (given: string) =>
    stat(given)?.isFile() ? [path.dirname(given)] : readPluginManifest(given) ? [given] : within(given);
  const globalDir = path.join(configDir, "extensions");
  const workspaceDir = path.join(workspace, ".openclaw", "extensions");
  const places: [dirs: string[], origin: PluginOrigin, isTracked?: boolean][] = [
    [loadPaths.flatMap(named), "config"],
    [installedDirs.map((dir) => resolvePath(config.host, dir)).filter(existsSync), "global", true],
    [within(workspaceDir), "workspace"],
    [within(globalDir), "global"],
  ];

  const candidates = new Map<string, Plugin>();
  const plugins = new Map<string, Plugin>();
  for (const [dirs, origin, isTracked] of places) {
    for (const dir of dirs) {
      const manifest = candidates.has(dir) ? null : readPluginManifest(dir);
      if (!manifest) continue;
      const plugin = pluginOf(config, manifest, origin, isTracked);
      candidates.set(dir, plugin);
      const hasId = plugin.fault === null || plugin.fault === "no-schema";
      if (hasId && !plugins.has(plugin.id)) plugins.set(plugin.id, plugin);
    }
  }
  return {
    plugins: [...plugins.values()],
    candidates: [...candidates.values()],
    visited: [globalDir, workspaceDir, ...loadPaths, ...places.flatMap(([dirs]) => dirs)],
  };
}
