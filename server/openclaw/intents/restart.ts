import { isDeepStrictEqual } from "node:util";
import type { ChangePreview } from "@/lib/change";
import type { Trigger } from "@/server/changes/plan";
import { writtenValue } from "../config/assign";
import { lookUp } from "../config/tree";
import type { Install } from "../install";

export function differsAt(before: Install, after: Install, dotted: string): boolean {
  const keys = dotted.split(".");
  return !isDeepStrictEqual(writtenValue(before.config, keys), writtenValue(after.config, keys));
}

/** What it takes for a running gateway to have a change. */
export function restartOf(before: Install, after: Install, triggers: Trigger[]): ChangePreview["restart"] {
  const { restartsOn, hasRestartModes } = after.rules;
  const mode = lookUp(after.config.settings, ["gateway", "reload", "mode"]);
  if (mode === "off") return "needed";
  // The gateway goes by the highest key that differs, so a section that comes or goes whole hides those in it.
  const hasSection = (dotted: string) =>
    [before, after].every(({ config }) => writtenValue(config, dotted.split(".").slice(0, -1)) !== undefined);
  if (restartsOn.some((key) => hasSection(key) && differsAt(before, after, key)))
    return hasRestartModes && mode === "hot" ? "needed" : "automatic";
  if (hasRestartModes && mode === "restart" && differsAt(before, after, "hooks")) return "automatic";
  return triggers.includes("start") ? "needed" : triggers.includes("reload") ? "reload" : "none";
}
