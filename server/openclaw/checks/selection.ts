import type { Problem } from "@/lib/problem";
import { code } from "@/server/wording";
import { ENTRIES_KEY, entryKey, MASTER_KEY } from "../config/keys";
import { showKey } from "../config/tree";
import { switchFix, type HookCheck } from "./check";

/** Why a hook is off, unless its own entry says so: that needs no explaining. */
export const checkSelection: HookCheck = (hook, { selection, config, rules }) => {
  const { folder, on, enablement, entry, breaksReload } = hook;
  if (on || enablement === "disabled") return [];
  const turnOn = breaksReload
    ? "Mend its other problems, then turn it on."
    : `Turn it on with its switch, or with \`hookscope enable ${folder.name}\`.`;
  const off = (problem: Omit<Problem, "severity">): Problem[] => [
    {
      severity: entry?.enabled ? "warning" : "info",
      fix: breaksReload ? undefined : switchFix(hook, true),
      ...problem,
    },
  ];

  if (selection.mode === "master-off") {
    return off({
      code: "master-off",
      summary: "The master switch is off",
      message:
        "The master switch `hooks.internal.enabled` is `false`, so no hook loads, whatever its own entry says. Set it to `true`.",
      place: config.placeOf(MASTER_KEY),
    });
  }
  if (enablement === "not-opted-in") {
    return off({
      code: "workspace-opt-in",
      summary: "A workspace hook must be turned on",
      message: `A workspace hook stays off until ${showKey(entryKey(folder.key, "enabled"))} is \`true\`. ${turnOn}`,
      place: config.placeOf(entryKey(folder.key)),
    });
  }
  if (selection.mode === "unconfigured") {
    return off({
      code: "not-configured",
      summary: "Your config turns no hooks on",
      message: `OpenClaw calls this hook ready, but loads none while the master switch \`hooks.internal.enabled\` is unset and no entry names one. ${turnOn}`,
      place: config.placeOf(ENTRIES_KEY),
    });
  }
  const reach = rules.entriesNarrowMaster
    ? "even with the master switch on"
    : "while the master switch is unset";
  const byName =
    rules.selectsByKey || folder.key === folder.name ? "" : " This release does not select by `hookKey`.";
  return off({
    code: "not-selected",
    summary: "Not among the hooks your config names",
    message: `The names in \`hooks.internal.entries\` and in installed packs form an allowlist, ${reach}, and ${code(folder.name)} is not on it.${byName} ${turnOn}`,
    place: config.placeOf(ENTRIES_KEY),
  });
};

export const checkBlocksReload: HookCheck = (hook) => {
  if (!hook.blocksReload) return [];
  return [
    {
      code: "blocks-reload",
      severity: "warning",
      summary: "It blocks every reload",
      message: `While ${code(hook.folder.name)} is on and broken, a running gateway rejects every reload of its hooks, along with all else in the same change. Fix it, or turn it off.`,
      fix: switchFix(hook, false),
    },
  ];
};
