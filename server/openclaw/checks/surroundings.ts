import type { Problem } from "@/lib/problem";
import { PLUGIN_ID } from "@/recorder/openclaw/format";
import { closedFolderAt } from "@/server/files";
import { garbledText } from "@/server/garbled";
import { showPath } from "@/server/host";
import { code, codeList } from "@/server/wording";
import { EXTRA_DIRS_KEY } from "../config/keys";
import type { DotenvFault } from "../env/sources";
import { mayRegisterHooks } from "../plugins/sources";
import type { InstallCheck } from "./check";

const checkExtraDirs: InstallCheck = ({ install: { discovery, config, host } }) =>
  discovery.missingExtraDirs.map(({ dir, index }) => ({
    code: "extra-dir-missing",
    severity: "warning",
    summary: "An extra hooks folder does not exist",
    message: `${showPath(host, dir)} in \`hooks.internal.load.extraDirs\` is not a folder, though naming it still selects every hook. Correct the path; a relative one is taken from the gateway's working folder.`,
    place: config.placeOf([...EXTRA_DIRS_KEY, index]),
  }));

const DOTENV_FAULTS: Record<DotenvFault["why"], string> = {
  "utf-16":
    "is UTF-16, as `>` writes in Windows PowerShell, and OpenClaw finds no variable in it. Save it as UTF-8",
  "too-large": "is over Hookscope's limit of 1 MiB, so its variables are unknown and not masked. Shorten it",
  "too-slow":
    "takes over half a second to read, so its variables are unknown and not masked. Remove its runs of blank lines",
  "not-regular": "is a pipe, which Hookscope does not open, so its variables are unknown and not masked",
};

const checkDotenv: InstallCheck = ({ install: { config, host } }) =>
  config.dotenvFaults.map(({ file, why }) => ({
    code: "dotenv-not-read",
    severity: "warning",
    summary: "A `.env` is not read",
    message: `${showPath(host, file)} ${DOTENV_FAULTS[why]}.`,
    place: { file },
  }));

const checkEncodings: InstallCheck = ({ install: { config, host } }) => {
  const texts = new Map(config.texts);
  for (const { file, value } of config.definitions)
    if (file) texts.set(file, (texts.get(file) ?? "") + value);
  return [...texts].flatMap(([file, text]) => garbledText(host, file, text));
};

const checkWhatFilesHide: InstallCheck = ({ install, gateway }) => {
  const { release, discovery, state, host, rules } = install;
  const problems: Problem[] = [];
  if (state.fault && rules.installsInDatabase) {
    problems.push({
      code: "state-unreadable",
      severity: "warning",
      summary: "Installed packs are unknown",
      message: `OpenClaw's database ${showPath(host, state.file)} cannot be read (${state.fault}), so the hooks that installed packs select are unknown. Check its permissions, or run \`openclaw doctor\`.`,
    });
  }
  if (gateway && gateway.hookLists.size > 0) return problems;

  if (!release.bundledHooksDir) {
    problems.push({
      code: "package-not-found",
      severity: "warning",
      summary: "The bundled hooks are not shown",
      message:
        "The OpenClaw package was not found, so its bundled hooks are not shown. Put `openclaw` on PATH, or set `HOOKSCOPE_OPENCLAW` to the package's folder.",
    });
  }
  const coded = discovery.gateway.plugins
    .filter((it) => it.active && it.format === "native" && it.id !== PLUGIN_ID && mayRegisterHooks(it))
    .map(({ id }) => id);
  if (coded.length > 0) {
    problems.push({
      code: "plugin-hooks-unknown",
      severity: "info",
      summary: "Plugins may register more hooks",
      message: `Hooks that the plugin ${codeList(coded, "or")} registers in code are unknown${rules.hasHooksStatus ? " until the gateway is running" : " here. `openclaw hooks list` shows them"}.`,
    });
  }
  return problems;
};

const checkClosedFolders: InstallCheck = ({ install: { discovery, host } }) => {
  const open = new Set(discovery.gateway.folders.flatMap(({ dir, handlerFile }) => (handlerFile ? dir : [])));
  const closed = discovery.visited.flatMap((dir) => (open.has(dir) ? [] : (closedFolderAt(dir) ?? [])));
  return [...new Set(closed)].map((dir) => ({
    code: "folder-unreadable",
    severity: "warning",
    summary: "A folder cannot be read",
    message: `${showPath(host, dir)} cannot be read (permission denied), so any hooks in it are not shown. Check its owner and permissions, or run Hookscope as the gateway's user.`,
  }));
};

const checkWhereGatewayLooks: InstallCheck = ({ install: { paths, roster, host }, workspace }) => {
  const problems: Problem[] = [];
  const owner = roster.agents.find((agent) => agent.workspace === roster.gatewayWorkspace);
  if (paths.stateMovesTo) {
    problems.push({
      code: "legacy-state-folder",
      severity: "info",
      summary: "The state is still in a legacy folder",
      message: `The state is still in ${showPath(host, paths.stateDir)}. OpenClaw's list misses the hooks there until the gateway moves it to ${showPath(host, paths.stateMovesTo)}, at its next start.`,
    });
  }
  if (workspace !== roster.gatewayWorkspace || !owner) {
    problems.push({
      code: "gateway-workspace",
      severity: "info",
      summary: "The gateway loads hooks from another workspace",
      message: `The gateway loads workspace hooks only from ${showPath(host, roster.gatewayWorkspace)}, which belongs to ${owner ? `agent ${code(owner.id)}` : "no agent"}.`,
    });
  }
  return problems;
};

const checkGateway: InstallCheck = ({ install: { host, config, mask }, gateway, stranger }): Problem[] => {
  if (stranger) {
    return [
      {
        code: "other-gateway",
        severity: "warning",
        summary: "The gateway on this port serves another install",
        message: `The gateway on this port runs from ${showPath(host, stranger)}, so its answers are left out. Choose that install with \`--profile\` or \`OPENCLAW_STATE_DIR\`.`,
      },
    ];
  }
  if (!gateway?.refusal || gateway.configApplied) return [];
  return [
    {
      code: "reload-refused",
      severity: "error",
      summary: "The gateway refused the config",
      message: `The gateway refused its last reload, and still runs the hooks that it had before. Fix the cause, then save the config again or restart the gateway. It said: ${mask(gateway.refusal.reason)}`,
      place: { file: config.file },
    },
  ];
};

const checkRemoteMode: InstallCheck = ({ install: { config } }) => {
  if (config.settings.gateway?.mode !== "remote") return [];
  return [
    {
      code: "remote-mode",
      severity: "warning",
      summary: "No gateway runs these hooks",
      message:
        '`gateway.mode` is `"remote"`, so this install uses a gateway on another machine, and the hooks in its own files do not run. The console shows that gateway\'s hooks: start it with `hookscope`.',
      place: config.placeOf(["gateway", "mode"]),
    },
  ];
};

export const SURROUNDINGS_CHECKS = [
  checkRemoteMode,
  checkGateway,
  checkExtraDirs,
  checkDotenv,
  checkEncodings,
  checkWhatFilesHide,
  checkWhereGatewayLooks,
  checkClosedFolders,
];
