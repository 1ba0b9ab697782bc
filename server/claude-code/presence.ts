import { existsSync } from "node:fs";
import { configDirOf, isInstalled, locate, stateFileOf } from "./locate";
import type { ClaudeHost } from "./model";

/** A project's own settings count too: a checkout in CI has hooks to check, and no home folder of Claude Code's. */
export function presenceOf(host: ClaudeHost): { isInstalled: boolean; lookedIn: string[] } {
  const { project, local } = locate(host).settings;
  return {
    isInstalled: isInstalled(host) || [project, local].some(existsSync),
    lookedIn: [configDirOf(host), stateFileOf(host)],
  };
}
