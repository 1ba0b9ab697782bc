import { isDeepStrictEqual } from "node:util";
import { findBinary } from "./binaries";
import type { Config } from "./config/read";
import type { Entry } from "./config/schema";
import { lookUp } from "./config/tree";
import type { GatewayHook, Requirements } from "./gateway/types";
import type { Manifest } from "./hook-md/manifest";

export interface RequirementStatus {
  /** The gateway's answer where it gave one, else that of the files. */
  missing: Requirements;
  missingByFiles: Requirements;
  askedGateway: boolean;
  /** The files of the programs that it needs, where they were found. */
  programs: string[];
  /** Config paths that OpenClaw may fill in as it starts, and variables that an unread `.env` may set. */
  unknown: string[];
  /** What OpenClaw's list says. */
  satisfied: boolean;
  /** What its loader says. That takes only Node's exact names for `os`, where the list also takes "macOS". */
  eligible: boolean;
}

const TRUE_UNLESS_SET = ["workspace.dir", "browser.enabled", "browser.evaluateEnabled"];

const FILLED_AT_STARTUP = [
  /^agents(\.entries(\.main)?)?$/,
  /^agents\.defaults(\.(maxConcurrent|subagents|compaction|contextPruning|heartbeat|systemAgent|models)(\..+)?)?$/,
  /^commands(\.(native|nativeSkills|restart))?$/,
  /^messages(\.ackReactionScope)?$/,
];
/** These get defaults only once the channel, provider or plugin is itself in the config. */
const FILLED_WHEN_PRESENT =
  /^(channels\.[^.]+(?=\.(?:.+\.)?\w+Policy$|\.enabled$)|models\.providers\.[^.]+(?=\.models\.)|plugins\.entries\.[^.]+(?=\.config\b))/;

function configState({ settings }: Config, dotted: string): "set" | "unset" | "unknown" {
  const value = lookUp(settings, dotted.split(".").filter(Boolean));
  if (value !== undefined) return (typeof value === "string" ? value.trim() : value) ? "set" : "unset";
  if (TRUE_UNLESS_SET.includes(dotted)) return "set";
  const [parent] = FILLED_WHEN_PRESENT.exec(dotted) ?? [];
  const mayBeFilled =
    FILLED_AT_STARTUP.some((it) => it.test(dotted)) || (parent && lookUp(settings, parent.split(".")));
  return mayBeFilled ? "unknown" : "unset";
}

export function nodePlatform(written: string): string {
  const platform = written.toLowerCase();
  return platform === "macos" ? "darwin" : platform;
}

export function checkRequirements(
  { requires, always }: Manifest,
  entry: Entry | undefined,
  config: Config,
  fromGateway: Pick<GatewayHook, "requirements" | "missing"> | undefined,
): RequirementStatus {
  const { blankEnvCounts, listFoldsOs, listAlwaysSkipsOs } = config.followed.rules;
  const isSet = (name: string) =>
    [config.host.env[name], entry?.env?.[name]].some(
      (value) => typeof value === "string" && (blankEnvCounts ? value : value.trim()),
    );
  const checked = always ? { bins: [], anyBins: [], env: [], config: [] } : requires;

  const programs = new Map(
    [...checked.bins, ...checked.anyBins].map((name) => [name, findBinary(config.host, name)]),
  );
  const hasBinary = (name: string) => programs.get(name) !== undefined;

  const unset = checked.env.filter((name) => !isSet(name));
  const mayBeSet = config.dotenvFaults.some(({ why }) => why !== "utf-16");
  const unknown = [
    ...checked.config.filter((dotted) => configState(config, dotted) === "unknown"),
    ...(mayBeSet ? unset : []),
  ];

  const platforms = listFoldsOs ? requires.os.map(nodePlatform) : requires.os;
  const missingByFiles = {
    bins: checked.bins.filter((name) => !hasBinary(name)),
    anyBins: checked.anyBins.some(hasBinary) ? [] : checked.anyBins,
    env: mayBeSet ? [] : unset,
    config: checked.config.filter((dotted) => configState(config, dotted) === "unset"),
    os: platforms.includes(process.platform) || (always && listAlwaysSkipsOs) ? [] : requires.os,
  };
  // Just after HOOK.md is edited, the gateway's answer is still about the old requirements.
  const askedGateway = fromGateway !== undefined && isDeepStrictEqual(fromGateway.requirements, requires);
  const missing = askedGateway ? fromGateway.missing : missingByFiles;
  const satisfied = Object.values(missing).flat().length === 0;
  return {
    missing,
    missingByFiles,
    askedGateway,
    programs: [...programs.values()].filter((file) => file !== undefined),
    unknown: askedGateway ? [] : unknown,
    satisfied,
    eligible: satisfied && (requires.os.length === 0 || requires.os.includes(process.platform)),
  };
}
