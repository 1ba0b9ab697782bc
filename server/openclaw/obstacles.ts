import type { Problem } from "@/lib/problem";
import { code } from "@/server/wording";
import type { Install } from "./install";
import type { SurveyedHook } from "./survey";

/** Why a hook's switch cannot move, if it cannot. */
export function whyLocked(
  { folder, standing, meantToRun }: SurveyedHook,
  { selection }: Install,
): string | null {
  const plugin = code(folder.root.pluginId ?? "");
  if (standing.is === "shadowed") return "Another hook holds this name, and the switch with it.";
  if (standing.is === "skipped" && !meantToRun)
    return "OpenClaw does not find this hook, so there is nothing to switch.";
  if (folder.inCode)
    return `The plugin ${plugin} registers this hook in code. Disable the plugin to stop it.`;
  if (folder.root.source === "plugin" && selection.mode === "open" && selection.because !== "master") {
    return `A plugin's hook has no switch while every hook is selected. Disable the plugin ${plugin} to stop it.`;
  }
  return null;
}

/** Why a reload would fail on a hook. */
export function reloadFault({ problems }: SurveyedHook): Problem | undefined {
  return problems.find(({ breaksReload }) => breaksReload);
}
