import type { Problem } from "@/lib/problem";
import { showPath } from "@/server/host";
import { code } from "@/server/wording";
import { entryKey } from "../config/keys";
import { showKey } from "../config/tree";
import { switchFix, type HookCheck } from "./check";

const checkEntryKey: HookCheck = ({ folder, on }, { selection, config }): Problem[] => {
  const { name, key, root } = folder;
  if (root.source === "plugin" && on && selection.entries.get(key)?.enabled === false) {
    return [
      {
        code: "entry-ignored",
        severity: "warning",
        summary: "`enabled: false` has no effect on it",
        message: `${showKey(entryKey(key, "enabled"))} is \`false\`, but a plugin's hook ignores that and still loads. Disable the plugin ${code(root.pluginId ?? "")} to stop it.`,
        place: config.placeOf(entryKey(key, "enabled")),
      },
    ];
  }
  const { enabled, ...options } = (key !== name && selection.entries.get(name)) || {};
  const isContradicted =
    enabled !== undefined &&
    enabled !== on &&
    selection.mode !== "master-off" &&
    !(enabled && selection.entries.has(key));
  if (!isContradicted && Object.keys(options).length === 0) return [];
  return [
    {
      code: "entry-ignored",
      severity: "warning",
      summary: `Its settings belong under ${code(key)}`,
      message: `The settings in ${showKey(entryKey(name))} are not read, because the hook's \`hookKey\` is ${code(key)}. Move them to ${showKey(entryKey(key))}.`,
      place: config.placeOf(entryKey(name)),
      fix: selection.entries.has(key)
        ? undefined
        : { label: "Rename the entry", intent: { kind: "move-entry", from: name, to: key } },
    },
  ];
};

const checkEntryEnv: HookCheck = ({ folder, entry, handler }, { config, host, paths }) => {
  const reads = handler?.envReads.filter(({ hasFallback }) => !hasFallback) ?? [];
  return Object.keys(entry?.env ?? {}).flatMap((name): Problem[] => {
    const read = reads.find((it) => it.name === name);
    const isReferenced = config.references.some(
      (it) => it.name === name && it.path.join() === entryKey(folder.key, "env", name).join(),
    );
    if (!read || isReferenced || config.host.env[name]?.trim()) return [];
    return [
      {
        code: "env-not-in-process",
        severity: "warning",
        summary: `${code(`process.env.${name}`)} will be undefined`,
        message: `The handler reads ${code(`process.env.${name}`)}, but ${code(name)} is set only in the hook's entry \`env\`, which never reaches \`process.env\`. Set it in ${showPath(host, paths.dotenvFile)} and restart the gateway.`,
        place: read.place,
        fix: { label: "Set it in `.env`", settings: { variable: name } },
      },
    ];
  });
};

/** An entry takes any key, so a slip of the pen that was meant to turn a hook off selects it instead. */
const checkSwitchSpelling: HookCheck = (hook, { config }) => {
  const { entry = {}, folder } = hook;
  const slips = Object.keys(entry).filter(
    (key) => /^(enabled?|disabled?)$/i.test(key) && typeof entry[key] === "boolean",
  );
  return (entry.enabled === undefined ? slips : []).map((key) => ({
    code: "entry-ignored",
    severity: "warning",
    summary: `${code(key)} has no effect`,
    message: `OpenClaw ignores ${showKey(entryKey(folder.key, key))}, and the entry itself selects the hook. Write \`enabled: true\` or \`enabled: false\`.`,
    place: config.placeOf(entryKey(folder.key, key)),
    fix: hook.on && entry[key] === /^d/i.test(key) ? switchFix(hook, false) : undefined,
  }));
};

export const ENTRY_CHECKS = [checkEntryKey, checkSwitchSpelling, checkEntryEnv];
