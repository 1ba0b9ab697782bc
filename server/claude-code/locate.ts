import { existsSync } from "node:fs";
import path from "node:path";
import { readText, realPath, stat } from "@/server/files";
import { expandPath, setting, userHome, type Host } from "@/server/host";
import type { ClaudeHost, Paths } from "./model";

function managedDirOn(platform: NodeJS.Platform): string {
  if (platform === "darwin") return "/Library/Application Support/ClaudeCode";
  return platform === "win32" ? "C:\\Program Files\\ClaudeCode" : "/etc/claude-code";
}

/** The project is known by its real path, as it is to Claude Code. */
export function claudeHost(host: Host, project = host.cwd): ClaudeHost {
  const dir = expandPath(host, project);
  return { ...host, project: realPath(dir) ?? dir, managedDir: managedDirOn(process.platform) };
}

export function configDirOf(host: Host): string {
  const custom = setting(host, "CLAUDE_CONFIG_DIR");
  return custom ? path.resolve(host.cwd, custom) : path.join(userHome(host), ".claude");
}

/** All projects of one config folder share their stored runs and changes. */
export function targetId(host: Host): string {
  const dir = configDirOf(host);
  return `claude-code:${realPath(dir) ?? path.join(realPath(path.dirname(dir)) ?? path.dirname(dir), path.basename(dir))}`;
}

export function stateFileOf(host: Host): string {
  return path.join(setting(host, "CLAUDE_CONFIG_DIR") ? configDirOf(host) : userHome(host), ".claude.json");
}

/** Whether Claude Code has been used here. Its program is never run to find out. */
export function isInstalled(host: Host): boolean {
  return stat(configDirOf(host))?.isDirectory() === true || existsSync(stateFileOf(host));
}

/** The folder itself, then each one above it. */
export function foldersUpFrom(dir: string): string[] {
  const parent = path.dirname(dir);
  return parent === dir ? [dir] : [dir, ...foldersUpFrom(parent)];
}

export function gitRootOf(dir: string): string | null {
  return foldersUpFrom(dir).find((folder) => existsSync(path.join(folder, ".git"))) ?? null;
}

/** For a linked worktree, the checkout that it belongs to. */
export function mainCheckoutOf(gitRoot: string): string {
  const link = readText(path.join(gitRoot, ".git"))?.match(/^gitdir: (.+)/)?.[1];
  const gitDir = link && path.resolve(gitRoot, link.trim());
  const common = gitDir && readText(path.join(gitDir, "commondir"))?.trim();
  const commonDir = common ? path.resolve(gitDir, common) : "";
  return path.basename(commonDir) === ".git" ? path.dirname(commonDir) : gitRoot;
}

/** Also through a link to the file's folder, which may not hold the file yet. */
export function isSameFile(a: string, b: string): boolean {
  const real = (file: string) =>
    realPath(file) ?? path.join(realPath(path.dirname(file)) ?? path.dirname(file), path.basename(file));
  return a === b || real(a) === real(b);
}

export function locate(host: ClaudeHost): Paths {
  const configDir = configDirOf(host);
  const gitRoot = gitRootOf(host.project);
  const user = path.join(configDir, "settings.json");
  const project = path.join(host.project, ".claude", "settings.json");
  return {
    configDir,
    stateFile: stateFileOf(host),
    transcriptsDir: path.join(configDir, "projects"),
    pluginsDir: expandPath(
      host,
      setting(host, "CLAUDE_CODE_PLUGIN_CACHE_DIR") ?? path.join(configDir, "plugins"),
    ),
    managedDir: host.managedDir,
    gitRoot,
    settings: {
      user,
      project: isSameFile(user, project) ? user : project,
      local: path.join(host.project, ".claude", "settings.local.json"),
    },
  };
}
