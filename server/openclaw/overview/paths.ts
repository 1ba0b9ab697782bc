import path from "node:path";
import type { GatewayOverview } from "@/lib/gateway";
import { setting, type Host } from "@/server/host";
import { code } from "@/server/wording";
import { profileDir, profileOf } from "../host";
import type { Install } from "../install";
import { managedDirOf } from "../survey";

type PathRow = GatewayOverview["paths"][number];

const setBy = (host: Host, variable: string) => setting(host, variable) && `Set by ${code(variable)}`;

function whyStateDir({ config: { host }, paths }: Install): string {
  const profile = profileOf(host);
  if (profile && paths.stateDir === profileDir(host)) return `The folder of profile ${code(profile)}`;
  if (path.basename(paths.stateDir) === ".clawdbot") return "A legacy folder, as there is no `.openclaw`";
  return setBy(host, "OPENCLAW_STATE_DIR") ?? setBy(host, "OPENCLAW_HOME") ?? "The default";
}

function whyConfigFile({ config, paths }: Install): string {
  const isUsual = paths.configFile === path.join(paths.stateDir, "openclaw.json");
  const why = isUsual
    ? "In the state folder"
    : (setBy(config.host, "OPENCLAW_CONFIG_PATH") ?? "A legacy name");
  return config.texts.size > 0 ? why : `${why}. It does not exist yet`;
}

function whyWorkspace({ roster, paths, config, rules }: Install): string {
  const owner = roster.agents.find(({ workspace }) => workspace === roster.gatewayWorkspace);
  const origin =
    roster.gatewayWorkspace === paths.defaultWorkspace
      ? (rules.readsWorkspaceVariable && setBy(config.host, "OPENCLAW_WORKSPACE_DIR")) ||
        "The default workspace"
      : "Set under `agents`";
  return `${origin}, ${owner ? `of agent ${code(owner.id)}` : "which is no agent's"}`;
}

export function describePaths(install: Install, logFile: string | undefined): PathRow[] {
  const { paths, roster, release, config } = install;
  const rows: [label: string, path: string | null | undefined, why: string][] = [
    ["State", paths.stateDir, whyStateDir(install)],
    ["Config", paths.configFile, whyConfigFile(install)],
    [
      "Managed hooks",
      managedDirOf(install),
      paths.configDir === paths.stateDir
        ? "In the state folder"
        : "It follows the config, not the state folder",
    ],
    ["Workspace hooks", path.join(roster.gatewayWorkspace, "hooks"), whyWorkspace(install)],
    [
      "Bundled hooks",
      release.bundledHooksDir,
      setBy(config.host, "OPENCLAW_BUNDLED_HOOKS_DIR") ?? "Shipped with OpenClaw",
    ],
    ["Package", release.packageDir, setBy(config.host, "HOOKSCOPE_OPENCLAW") ?? "That of `openclaw` on PATH"],
    [
      "Log",
      logFile,
      config.settings.logging?.file ? "Set by `logging.file`" : "The default, which other installs may share",
    ],
  ];
  return rows.flatMap(([label, file, why]) => (file ? [{ label, path: file, why }] : []));
}
