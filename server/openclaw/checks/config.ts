import path from "node:path";
import type { Problem } from "@/lib/problem";
import { showPath } from "@/server/host";
import { code, nearest } from "@/server/wording";
import { entryKey } from "../config/keys";
import { showKey, type KeyPath } from "../config/tree";
import { legacyHandlers } from "../install";
import { recordedKeys } from "../packs/records";
import type { InstallCheck } from "./check";

const checkOrphanEntries: InstallCheck = ({ install, hooks, gateway }) => {
  const { selection, config, release, discovery, host, paths } = install;
  const names = hooks.flatMap(({ folder }) => [folder.name, folder.key]);
  const known = new Set([...names, ...(release.bundledHooksDir ? [] : install.rules.bundledHooks)]);
  const mayBeInCode =
    !gateway?.hookLists.size && discovery.gateway.plugins.some((it) => it.active && it.format === "native");

  const recorded = recordedKeys(install);

  return [...selection.entries]
    .filter(([key, { enabled }]) => !known.has(key.trim()) && !(enabled === false && recorded.has(key)))
    .map(([key, entry]): Problem => {
      const problem = {
        code: "orphan-entry",
        severity: entry.enabled === false ? "info" : mayBeInCode ? "warning" : "error",
        summary: `No hook is named ${code(key)}`,
        place: config.placeOf(entryKey(key)),
      } as const;
      const fault = `${showKey(entryKey(key))} matches no hook, so it loads nothing.`;
      if (recorded.has(key)) {
        return {
          ...problem,
          message: `${fault} OpenClaw's record of a pack selects this name with or without an entry, so turn it off, or install the pack again.`,
          fix: { label: "Turn it off", intent: { kind: "switch", ids: [key], on: false } },
        };
      }

      const inFolder = hooks.find(({ folder }) => path.basename(folder.dir) === key)?.folder;
      const folder = showPath(host, path.join(paths.configDir, "hooks", key));
      const meant = inFolder?.key ?? nearest(key, names);
      const isFree = meant !== undefined && !selection.entries.has(meant);
      const advice = inFolder
        ? `The hook in the folder of that name calls itself ${code(inFolder.name)}; rename the entry to ${code(inFolder.key)}.`
        : ["handler", "module", "events"].some((option) => option in entry)
          ? `An entry cannot declare a handler or events, only configure a hook. Put \`HOOK.md\` and the handler in ${folder}.`
          : meant
            ? `Did you mean ${code(meant)}?`
            : `Remove the entry, or put \`HOOK.md\` and a handler in ${folder}.`;
      return {
        ...problem,
        message: `${fault} ${advice}`,
        fix: isFree
          ? { label: "Rename the entry", intent: { kind: "move-entry", from: key, to: meant } }
          : { label: "Drop the entry", intent: { kind: "move-entry", from: key } },
      };
    });
};

const checkRetiredKeys: InstallCheck = ({ install: { config, rules } }) => {
  if (rules.keepsLegacyKeys) return [];
  const { hooks, env = {} } = config.settings;
  const retired = (key: KeyPath, effect: string): Problem => ({
    code: "retired-key",
    severity: "warning",
    summary: `${showKey(key)} is retired`,
    message: `${showKey(key)} is retired. OpenClaw's commands reject the config, and the gateway rewrites the file as it starts, losing its comments. ${effect}.`,
    place: config.placeOf(key),
  });
  const flat = Object.keys(env).filter((name) => name !== "vars" && name !== "shellEnv");
  return [
    ...(hooks?.internal?.handlers === undefined
      ? []
      : [
          retired(
            ["hooks", "internal", "handlers"],
            "Its modules never run: give each a hook folder, and remove the key",
          ),
        ]),
    ...(hooks?.internal?.installs
      ? [retired(["hooks", "internal", "installs"], "Run `openclaw doctor --fix` to migrate it")]
      : []),
    ...flat.map((name) => retired(["env", name], "Move it under `env.vars`")),
  ];
};

const checkLegacyHandlers: InstallCheck = ({ install: { config } }) => {
  if (legacyHandlers(config) === 0) return [];
  return [
    {
      code: "legacy-handlers",
      severity: "info",
      summary: "`hooks.internal.handlers` loads modules that are not listed",
      message:
        "This release loads the modules in `hooks.internal.handlers`, which no list shows and later releases never run. Give each a hook folder.",
      place: config.placeOf(["hooks", "internal", "handlers"]),
    },
  ];
};

const checkUnknownKeys: InstallCheck = ({ install: { config, unknownKeys, rules } }) =>
  unknownKeys.map(({ path, meant, isLater }) => ({
    code: "unknown-key",
    severity: meant || isLater ? "error" : "warning",
    summary: `OpenClaw does not know ${showKey(path)}`,
    message: isLater
      ? `${showKey(path)} belongs to a later release than OpenClaw ${rules.release}, which rejects the whole config for it. Remove it, or update OpenClaw.`
      : `OpenClaw does not know the key ${showKey(path)}, and rejects the whole config unless it can migrate it. ${meant ? `Did you mean ${code(meant)}?` : "Remove it, or run `openclaw doctor`."}`,
    place: config.placeOf(path),
  }));

const checkAgentsOwner: InstallCheck = ({ install: { config, roster } }) => {
  if (roster.listedByDefault || config.settings.agents?.ownership) return [];
  return [
    {
      code: "agents-unowned",
      severity: "warning",
      summary: "No agent is the default",
      message:
        'With several agents and no default, OpenClaw\'s commands reject the config, and the gateway rewrites the file as it starts, losing its comments. Give one agent `default: true`, or set `agents.ownership` to `"explicit"`.',
      place: config.placeOf(["agents"]),
    },
  ];
};

export const CONFIG_CHECKS = [
  checkAgentsOwner,
  checkOrphanEntries,
  checkRetiredKeys,
  checkLegacyHandlers,
  checkUnknownKeys,
];
