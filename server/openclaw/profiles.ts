import { readdirSync } from "node:fs";
import { stat } from "@/server/files";
import { setting, type Host } from "@/server/host";
import { openClawHome, PROFILE_NAME, withProfile } from "./host";
import { isInstalled, locate } from "./locate";

export interface Profile {
  name: string;
  host: Host;
}

/** These say which install is meant or how to reach its gateway, so they hold for one install alone. */
const OF_ONE_INSTALL =
  /^OPENCLAW_(GATEWAY_.*|PROFILE|STATE_DIR|CONFIG_PATH|WORKSPACE_DIR|AGENT_DIR|OAUTH_DIR|LAUNCHD_LABEL|SYSTEMD_UNIT|WINDOWS_TASK_NAME)$/;

/** A copy holds all that an install does, so only its name gives it away: a telling word, or a date. */
const BACKUP_NAME = /(^|[-_])(backups?|bak|old|orig|copy)\d*($|[-_])|20\d\d-?[01]\d-?[0-3]\d/i;

function namesIn(home: string): string[] {
  try {
    return readdirSync(home).flatMap((folder) => /^\.openclaw-(.+)$/.exec(folder)?.[1] ?? []);
  } catch {
    return [];
  }
}

/** The default install and each `~/.openclaw-NAME`, where they have a config. The default comes first. */
export function localProfiles(start: Host): Profile[] {
  const env = Object.entries(start.env).filter(([name]) => !OF_ONE_INSTALL.test(name));
  const neutral = { ...start, env: Object.fromEntries(env) };
  const named = namesIn(openClawHome(start))
    .filter((name) => PROFILE_NAME.test(name) && !BACKUP_NAME.test(name) && name.toLowerCase() !== "default")
    .sort()
    .map((name) => ({ name, host: withProfile(neutral, name) }));
  return [{ name: "default", host: neutral }, ...named].filter(({ host }) =>
    stat(locate(host).configFile)?.isFile(),
  );
}

/** The profiles that could be meant on a machine with no default install, unless a path was given by hand. */
export function standIns(host: Host): string[] {
  const isPointed = setting(host, "OPENCLAW_STATE_DIR") ?? setting(host, "OPENCLAW_CONFIG_PATH");
  if (isPointed || isInstalled(locate(host))) return [];
  const names = localProfiles(host).map(({ name }) => name);
  const wanted = setting(host, "OPENCLAW_PROFILE");
  return wanted ? names.filter((name) => name === wanted) : names;
}
