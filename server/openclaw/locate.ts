import { existsSync } from "node:fs";
import path from "node:path";
import { isInside, realPath } from "@/server/files";
import { setting, showPath, type Host } from "@/server/host";
import { openClawHome, profileDir, profileOf, resolvePath } from "./host";
import { NEWEST, type Rules } from "./releases/rules";

export interface Paths {
  stateDir: string;
  configFile: string;
  /** Holds managed hooks and plugins. It follows the config file, where the state folder does not. */
  configDir: string;
  defaultWorkspace: string;
  commandsLog: string;
  dotenvFile: string;
  /** Set while the state is still in `~/.clawdbot`: where the gateway will move it when it starts. */
  stateMovesTo: string | null;
  /** Everywhere that an install could have been, for the message when there is none. */
  lookedIn: string[];
}

const CONFIG_NAMES = ["openclaw.json", "clawdbot.json"];

/** The rules bear only on `configDir` and `defaultWorkspace`. */
export function locate(host: Host, rules: Rules = NEWEST): Paths {
  const pathIn = (name: string) => {
    const given = setting(host, name);
    return given && resolvePath(host, given);
  };
  const givenState = pathIn("OPENCLAW_STATE_DIR");
  const givenConfig = pathIn("OPENCLAW_CONFIG_PATH");
  const givenWorkspace = rules.readsWorkspaceVariable && setting(host, "OPENCLAW_WORKSPACE_DIR");
  const standard = path.join(openClawHome(host), ".openclaw");

  const stateDirs = givenState ? [givenState] : [standard, path.join(openClawHome(host), ".clawdbot")];
  const stateDir = stateDirs.find(existsSync) ?? givenState ?? standard;
  const configFiles = stateDirs.flatMap((dir) => CONFIG_NAMES.map((name) => path.join(dir, name)));
  const profile = profileOf(host);
  const usualWorkspace = rules.workspaceFollowsState
    ? path.join(givenState ?? profileDir(host), "workspace")
    : path.join(standard, profile ? `workspace-${profile}` : "workspace");

  return {
    stateDir,
    configFile: givenConfig ?? configFiles.find(existsSync) ?? path.join(stateDir, "openclaw.json"),
    configDir:
      givenState ?? (givenConfig && rules.hooksFollowConfigPath ? path.dirname(givenConfig) : standard),
    defaultWorkspace: givenWorkspace ? path.resolve(host.cwd, givenWorkspace) : usualWorkspace,
    commandsLog: path.join(stateDir, "logs", "commands.log"),
    dotenvFile: path.join(stateDir, ".env"),
    stateMovesTo: !givenState && !givenConfig && stateDir !== standard ? standard : null,
    lookedIn: givenConfig ? [givenConfig, ...stateDirs] : stateDirs,
  };
}

export function isInstalled(paths: Paths): boolean {
  return paths.lookedIn.some(existsSync);
}

export function notInstalled(host: Host, { lookedIn }: Paths): string {
  return `No OpenClaw install was found in ${lookedIn.map((place) => showPath(host, place)).join(" or ")}.`;
}

/** The name under which Hookscope files what it keeps about an install. */
export function targetId(host: Host): string {
  const { stateDir, stateMovesTo, configFile } = locate(host);
  const real = (dir: string) => realPath(dir) ?? dir;
  const elsewhere = isInside(stateDir, configFile) ? "" : ` ${configFile}`;
  return `openclaw:${stateMovesTo ?? real(stateDir)}${elsewhere}`;
}
