import path from "node:path";
import { BOOTSTRAP_HOOK } from "@/lib/bootstrap";
import type { Host } from "@/server/host";
import type { Mask } from "@/server/mask";
import { atOneMoment } from "@/server/moment";
import { readRoster, type Roster } from "./agents";
import { refusedPatterns, type RefusedPattern } from "./bootstrap/refused";
import { readConfig, type Config } from "./config/read";
import { unknownKeys, type UnknownKey } from "./config/unknown-keys";
import { discover, extraDirsOf, type Discovery } from "./discovery/discover";
import { locate, type Paths } from "./locate";
import { findRelease, type Release } from "./release";
import type { Rules } from "./releases/rules";
import { maskFor } from "./secrets";
import { select, type Selection, type SelectionInput } from "./selection";
import { readMachineState, type MachineState } from "./state-db";

/** An OpenClaw install as its files show it at one moment. */
export interface Install {
  /** As given, before `.env` files and the config add to it. */
  host: Host;
  config: Config;
  paths: Paths;
  release: Release;
  rules: Rules;
  roster: Roster;
  state: MachineState;
  discovery: Discovery;
  selection: Selection;
  refusedPatterns: RefusedPattern[];
  unknownKeys: UnknownKey[];
  /** For any text that comes from users' code or from the gateway. */
  mask: Mask;
}

/** How many modules `hooks.internal.handlers` has the gateway load. */
export function legacyHandlers({ settings, followed }: Config): number {
  const handlers = settings.hooks?.internal?.handlers;
  return followed.rules.keepsLegacyKeys && Array.isArray(handlers) ? handlers.length : 0;
}

/** The records of installed packs, by id. */
export function packRecords({ settings, followed }: Config, state: MachineState): SelectionInput["packs"] {
  return { ...settings.hooks?.internal?.installs, ...(followed.rules.installsInDatabase && state.hookPacks) };
}

export function selectionInput(config: Config, state: MachineState): SelectionInput {
  const { rules } = config.followed;
  const internal = config.settings.hooks?.internal;
  return {
    master: internal?.enabled,
    entries: new Map(Object.entries(internal?.entries ?? {})),
    hasExtraDirs: extraDirsOf(config).length > 0,
    hasHandlers: legacyHandlers(config) > 0,
    packs: packRecords(config, state),
    rules,
  };
}

/** What is known of an install before its hooks are looked for. */
export type Outline = Pick<Install, "host" | "config" | "paths" | "roster">;

export function readOutline(host: Host, config = readConfig(host)): Outline {
  const paths = locate(config.host, config.followed.rules);
  return { host, config, paths, roster: readRoster(config, paths) };
}

/** Reads files alone, and runs none of them. Throws a ConfigError where OpenClaw would refuse the config. */
export async function readInstall(host: Host): Promise<Install> {
  return fillIn(readOutline(host));
}

/** For a draft of an install that has just been read, `base` saves looking through its folders again. */
export async function fillIn({ host, config, paths, roster }: Outline, base?: Install): Promise<Install> {
  const { rules } = config.followed;
  const release = findRelease(config.host);
  const state = base?.paths.stateDir === paths.stateDir ? base.state : await readMachineState(paths.stateDir);
  const selection = select(selectionInput(config, state));
  const discovery = atOneMoment(() =>
    discover({
      config,
      paths,
      roster,
      bundledDir: release.bundledHooksDir,
      installedPluginDirs: state.pluginDirs,
      known: base?.discovery.scans,
    }),
  );
  const workspaces = roster.agents.map(({ workspace }) => workspace);
  const refused = await refusedPatterns(selection.entries.get(BOOTSTRAP_HOOK), workspaces);
  return {
    host,
    config,
    paths,
    release,
    rules,
    roster,
    state,
    discovery,
    selection,
    refusedPatterns: refused.filter(
      ({ pattern, file = pattern }) => !rules.moreBootstrapNames.includes(path.basename(file)),
    ),
    // An untested release may know keys that its nearest does not.
    unknownKeys: config.followed.isTested ? unknownKeys(config.settings, config.followed) : [],
    mask: maskFor(config),
  };
}
