import path from "node:path";
import type { Problem } from "@/lib/problem";
import { code, codeList } from "@/server/wording";
import { BOOTSTRAP_HOOK, BOOTSTRAP_NAMES, type BootstrapRefusal } from "../bootstrap-files";
import { entryKey } from "../config/keys";
import { showKey } from "../config/tree";
import { showPath } from "../host";
import type { HookCheck } from "./check";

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
    },
  ];
};

const checkEntryEnv: HookCheck = ({ folder, entry, handler }, { config, host, paths }) => {
  const dotenv = showPath(host, path.join(paths.stateDir, ".env"));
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
        message: `The handler reads ${code(`process.env.${name}`)}, but ${code(name)} is set only in the hook's entry \`env\`, which never reaches \`process.env\`. Set it in ${dotenv} and restart the gateway.`,
        place: read.place,
      },
    ];
  });
};

const BOOTSTRAP_REFUSALS: Record<BootstrapRefusal, string> = {
  outside: "leads outside the workspace. Move the file in, and give its path from there",
  name: `does not name a file that OpenClaw loads. Only ${codeList(BOOTSTRAP_NAMES)} do; rename it to one of them`,
  missing: "matches no file in the workspace. Correct the path, or create the file",
  link: "is a symlink or a hard link, which OpenClaw refuses. Replace it with a copy",
  "too-large": "is over the size limit of 2 MiB. Shorten it",
};

const checkBootstrapPaths: HookCheck = ({ folder }, { refusedPatterns, config }) =>
  (folder.key === BOOTSTRAP_HOOK ? refusedPatterns : []).map(({ pattern, key, refusal, file }) => ({
    code: "bootstrap-path",
    severity: "warning",
    summary: `${code(pattern)} adds no file`,
    message: `${code(pattern)} adds nothing to the prompt: ${file ? `its match ${code(file)}` : "it"} ${BOOTSTRAP_REFUSALS[refusal]}.`,
    place: config.placeOf([...entryKey(BOOTSTRAP_HOOK), ...key]),
  }));

export const ENTRY_CHECKS = [checkEntryKey, checkEntryEnv, checkBootstrapPaths];
