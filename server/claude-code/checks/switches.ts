import { isEditableScope } from "@/lib/claude-code/handlers";
import type { Problem } from "@/lib/problem";
import { showPath } from "@/server/host";
import { counted } from "@/server/wording";
import type { Entry, Install, Place, Switches } from "../model";
import type { HookCheck, InstallCheck } from "./check";

/** Whether the user's settings ask for this hook. */
export const isOn = ({ parked, plugin }: Entry) => !parked && plugin?.enabled !== false;

function silencerOf({ scope, plugin }: Entry, switches: Switches) {
  const { disableAllHooks, allowManagedHooksOnly, strictPluginOnlyCustomization } = switches;
  if (disableAllHooks && (scope !== "managed" || disableAllHooks.scope === "managed"))
    return "disableAllHooks";
  if (scope === "managed" || plugin?.switchedAt?.scope === "managed") return null;
  if (allowManagedHooksOnly) return "allowManagedHooksOnly";
  return strictPluginOnlyCustomization && !plugin ? "strictPluginOnlyCustomization" : null;
}

function silencing(key: keyof Switches, { file, line, scope }: Place, { host }: Install, victims: string) {
  const isOwn = isEditableScope(scope);
  const remedy = isOwn ? "Take it out to let hooks run." : "Only an administrator can change that.";
  return {
    code: key === "disableAllHooks" ? "all-hooks-disabled" : "managed-hooks-only",
    summary: key === "disableAllHooks" ? "`disableAllHooks` is on" : "Only managed hooks are allowed",
    message: `\`${key}\` is set in ${showPath(host, file)}, which stops ${victims}. ${remedy}`,
    place: { file, line },
    fix: isOwn
      ? { label: "Let hooks run", intent: { kind: "repair-file", file, repair: "enable-hooks" } }
      : undefined,
  } satisfies Omit<Problem, "severity">;
}

export const checkSilenced: HookCheck = ({ entry, install }) => {
  const key = silencerOf(entry, install.switches);
  const place = key && install.switches[key];
  return place && isOn(entry) ? [{ ...silencing(key, place, install, "this hook"), severity: "error" }] : [];
};

export const checkSwitches: InstallCheck = (install) => {
  const { switches, hooks, files, host } = install;
  const inForce = (
    ["disableAllHooks", "allowManagedHooksOnly", "strictPluginOnlyCustomization"] as const
  ).flatMap((key): Problem[] => {
    const place = switches[key];
    if (!place) return [];
    const { length } = hooks.filter((entry) => isOn(entry) && silencerOf(entry, switches) === key);
    const victims = length > 0 ? counted(length, "hook") : "any hook that you add";
    return [{ ...silencing(key, place, install, victims), severity: length > 0 ? "warning" : "info" }];
  });
  const ignored = files
    .filter(({ scope, value }) => isEditableScope(scope) && value.allowManagedHooksOnly === true)
    .map(({ path: file }): Problem => ({
      code: "setting-ignored",
      severity: "warning",
      summary: "`allowManagedHooksOnly` does nothing here",
      message: `\`allowManagedHooksOnly\` counts only in managed settings. In ${showPath(host, file)} it stops no hook. To stop them all, use \`disableAllHooks\`.`,
      place: { file },
    }));
  return [...inForce, ...ignored];
};

export const checkTrust: InstallCheck = ({ trusted, hooks, host, project }) => {
  if (trusted !== false || !hooks.some(isOn)) return [];
  return [
    {
      code: "folder-untrusted",
      severity: "warning",
      summary: "This folder is not trusted yet",
      message: `An interactive session in ${showPath(host, project)} runs no hooks until the folder is trusted. Start \`claude\` there and accept its question. \`claude -p\` does not ask, and runs them.`,
    },
  ];
};
