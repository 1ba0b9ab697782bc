import { existsSync } from "node:fs";
import path from "node:path";
import JSON5 from "json5";
import * as z from "zod";
import { isInside, readJson, realPath, subfolders } from "@/server/files";
import type { Config } from "../config/read";
import { resolvePath } from "../host";

export interface Plugin {
  id: string;
  /** A native plugin runs code, and brings no hook folders. A bundle is the other way round. */
  format: "native" | "bundle";
  active: boolean;
  hookDirs: string[];
}

const pathList = z
  .union([z.string().transform((one) => [one]), z.array(z.string())])
  .transform((paths) => paths.map((it) => it.trim()).filter(Boolean))
  .catch([]);
const manifestSchema = z.object({
  id: z.string().optional().catch(undefined),
  name: z.string().optional().catch(undefined),
  hooks: pathList,
});
const withExtensions = z.object({ openclaw: z.object({ extensions: z.array(z.string()).min(1) }) });

const IGNORED_FOLDER = /^(\.git|\.hg|\.svn|node_modules|build|dist|coverage)$|\.bak$|\.backup-|\.disabled/i;

const slug = (name: string) =>
  name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "") || "bundle-plugin";

function readPlugin(dir: string): Omit<Plugin, "active"> | null {
  const manifest = (file: string) =>
    manifestSchema.safeParse(readJson(path.join(dir, file), JSON5.parse)).data;
  const inside = (paths: string[]) =>
    paths
      .map((given) => path.resolve(dir, given))
      .filter((hookDir) => isInside(realPath(dir) ?? dir, realPath(hookDir) ?? hookDir));
  const bundle = (name: string | undefined, hookDirs: string[]) =>
    ({ id: slug(name?.trim() || path.basename(dir)), format: "bundle", hookDirs: inside(hookDirs) }) as const;

  if (!withExtensions.safeParse(readJson(path.join(dir, "package.json"))).success) {
    const codex = manifest(".codex-plugin/plugin.json");
    if (codex) return bundle(codex.name, codex.hooks.length > 0 ? codex.hooks : ["hooks"]);
    const cursor = manifest(".cursor-plugin/plugin.json");
    if (cursor) return bundle(cursor.name, []);
    const claude = manifest(".claude-plugin/plugin.json");
    if (claude) return bundle(claude.name, claude.hooks);
  }
  const native = manifest("openclaw.plugin.json");
  return native?.id ? { id: native.id, format: "native", hookDirs: inside(["hooks"]) } : null;
}

function isActive({ settings }: Config, pluginId: string, inWorkspace: boolean): boolean {
  const { enabled, allow = [], deny = [], entries = {} } = settings.plugins ?? {};
  const isThis = (id: string) => id.trim().toLowerCase() === pluginId.toLowerCase();
  const entry = Object.entries(entries).findLast(([id]) => isThis(id))?.[1];
  if (enabled === false || deny.some(isThis) || entry?.enabled === false) return false;
  if (allow.length > 0) return allow.some(isThis);
  return !inWorkspace || entry?.enabled === true;
}

interface PluginPlaces {
  configDir: string;
  workspace: string;
  installedDirs: string[];
}

/** The plugins that the user added. Those that ship with OpenClaw bring no hook folders. */
export function findPlugins(config: Config, { configDir, workspace, installedDirs }: PluginPlaces) {
  const within = (dir: string) => subfolders(dir).filter((it) => !IGNORED_FOLDER.test(path.basename(it)));
  const loadPaths = (config.settings.plugins?.load?.paths ?? []).map((given) =>
    resolvePath(config.host, given),
  );
  const globalDir = path.join(configDir, "extensions");
  const workspaceDir = path.join(workspace, ".openclaw", "extensions");
  const dirs = [
    ...loadPaths.flatMap((dir) => (readPlugin(dir) ? [dir] : within(dir))),
    ...within(workspaceDir),
    ...installedDirs.map((dir) => resolvePath(config.host, dir)).filter(existsSync),
    ...within(globalDir),
  ];

  const plugins = new Map<string, Plugin>();
  for (const dir of dirs) {
    const plugin = readPlugin(dir);
    if (!plugin || plugins.has(plugin.id)) continue;
    const inWorkspace = isInside(workspaceDir, dir) && !loadPaths.some((given) => isInside(given, dir));
    plugins.set(plugin.id, { ...plugin, active: isActive(config, plugin.id, inWorkspace) });
  }
  return { plugins: [...plugins.values()], visited: [globalDir, workspaceDir, ...loadPaths, ...dirs] };
}
