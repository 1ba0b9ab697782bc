import path from "node:path";
import { isInside, realPath, stat } from "@/server/files";
import type { Roster } from "../agents";
import type { Config } from "../config/read";
import { resolvePath } from "../host";
import type { Paths } from "../locate";
import { withDrafts } from "./drafted";
import type { HookFolder, Root, Skip } from "./folder";
import { findPlugins, type Plugin } from "./plugins";
import { scanRoot, scanUnscanned, type Scan } from "./scan";

/** What a scan finds when it is pointed at one workspace. Scopes share the objects of the folders that they share. */
export interface Scope {
  workspace: string;
  folders: HookFolder[];
  plugins: Plugin[];
  /** Also the folders that lose to another, or are not valid. */
  pluginCandidates: Plugin[];
}

export interface Discovery {
  /** What the gateway finds. */
  gateway: Scope;
  /** What OpenClaw's list finds, by agent id. */
  agents: Map<string, Scope>;
  missingExtraDirs: ExtraDir[];
  visited: string[];
  /** By root, what is on disk, with no draft laid over it. */
  scans: ReadonlyMap<string, Scan>;
}

/** `index` is its place in `hooks.internal.load.extraDirs`. */
interface ExtraDir {
  dir: string;
  index: number;
}

interface Sources {
  config: Config;
  paths: Paths;
  roster: Roster;
  bundledDir: string | null;
  installedPluginDirs: string[];
  /** Scans that are recent enough to be used again. */
  known?: Discovery["scans"];
}

export function extraDirsOf({ settings, host }: Config): ExtraDir[] {
  const written = settings.hooks?.internal?.load?.extraDirs ?? [];
  return written.flatMap((given, index) => (given.trim() ? [{ dir: resolvePath(host, given), index }] : []));
}

/** Drops a passed-over folder if OpenClaw reaches it another way, or a skill's hook that has been copied out. */
function withoutEchoes(folders: HookFolder[]): HookFolder[] {
  const hooks = folders.filter(({ skip }) => !skip);
  if (hooks.length === folders.length) return folders;
  const seen = new Set(hooks.map(({ dir }) => realPath(dir)));
  return folders.filter(({ skip, dir, name }) => {
    if (!skip) return true;
    const real = realPath(dir) ?? dir;
    const isEcho = seen.has(real) || (skip.why === "in-skill" && hooks.some((hook) => hook.name === name));
    seen.add(real);
    return !isEcho;
  });
}

export function discover({
  config,
  paths,
  roster,
  bundledDir,
  installedPluginDirs,
  known,
}: Sources): Discovery {
  const { rules } = config.followed;
  const scans = new Map<string, Scan>();
  const drafted = new Map<string, HookFolder[]>();
  const visited: string[] = [];
  const scan = (root: Root, skip?: Skip) => {
    const id = JSON.stringify([root, skip, rules.release]);
    const found =
      scans.get(id) ?? known?.get(id) ?? (skip ? scanUnscanned(root, skip, rules) : scanRoot(root, rules));
    const folders = drafted.get(id) ?? (skip ? found : withDrafts(found, root, config)).folders;
    scans.set(id, found);
    drafted.set(id, folders);
    return folders;
  };

  function scopeOf(workspace: string, onDisk = (dir: string) => dir): Scope {
    const [configDir, workspaceDir] = [onDisk(paths.configDir), onDisk(workspace)];
    const found = findPlugins(config, {
      configDir,
      workspace: workspaceDir,
      installedDirs: installedPluginDirs,
    });
    visited.push(...found.visited);
    const folders = [
      ...(bundledDir ? scan({ dir: bundledDir, source: "bundled" }) : []),
      ...found.plugins.flatMap(({ id, format, active, hookDirs }) => {
        const why = format === "native" ? "native-plugin" : active ? undefined : "plugin-off";
        return hookDirs.flatMap((dir) => scan({ dir, source: "plugin", pluginId: id }, why && { why }));
      }),
      ...extraDirsOf(config).flatMap(({ dir }) => scan({ dir, source: "extra" })),
      ...scan({ dir: path.join(configDir, "hooks"), source: "managed" }),
      ...scan({ dir: path.join(workspaceDir, "hooks"), source: "workspace" }),
      ...[path.join(configDir, "hook"), path.join(workspaceDir, ".openclaw", "hooks")].flatMap((dir) =>
        scan({ dir, source: "managed" }, { why: "wrong-place" }),
      ),
      ...scan({ dir: path.join(configDir, "skills"), source: "managed" }, { why: "in-skill" }),
      ...["skills", ".agents/skills"].flatMap((dir) =>
        scan({ dir: path.join(workspaceDir, dir), source: "workspace" }, { why: "in-skill" }),
      ),
    ];
    return {
      workspace,
      folders: withoutEchoes(folders),
      plugins: found.plugins,
      pluginCandidates: found.candidates,
    };
  }

  // The gateway moves a legacy state folder before it scans, so it finds what the list misses.
  const { stateDir, stateMovesTo } = paths;
  const beforeMove = (dir: string) =>
    stateMovesTo && isInside(stateMovesTo, dir) ? path.join(stateDir, path.relative(stateMovesTo, dir)) : dir;

  const gateway = scopeOf(roster.gatewayWorkspace, beforeMove);
  const agents = new Map(
    roster.agents.map(({ id, workspace }) => [
      id,
      workspace === gateway.workspace && !stateMovesTo ? gateway : scopeOf(workspace),
    ]),
  );
  return {
    gateway,
    agents,
    missingExtraDirs: extraDirsOf(config).filter(({ dir }) => !stat(dir)?.isDirectory()),
    visited: [...visited, ...[...scans.values()].flatMap((found) => found.visited)],
    scans,
  };
}
