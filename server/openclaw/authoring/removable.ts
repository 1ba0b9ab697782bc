import path from "node:path";
import { code } from "@/server/wording";
import type { HookFolder } from "../discovery/folder";
import type { Install } from "../install";
import { packOf } from "../packs/list";

/** These stand where a hook would, and only lack something. */
const INCOMPLETE = ["no-handler", "no-manifest", "manifest-refused", "handler-refused"];

/** Why a hook's folder is not Hookscope's to delete, if it is not. */
export function whyKept(folder: HookFolder, install: Install): string | null {
  const { dir, root, skip } = folder;
  if (root.source === "bundled") return "It comes with OpenClaw. Turn it off instead.";
  if (root.source === "plugin") return `It comes with the plugin ${code(root.pluginId ?? "")}.`;
  if (skip && !INCOMPLETE.includes(skip.why))
    return "It is a link, or is not where OpenClaw looks for hooks. Remove it by hand.";
  if (dir === root.dir) return "It is an extra folder itself. Take it off the list of extra folders instead.";

  return packOf(folder, install) !== null || path.dirname(dir) !== root.dir
    ? "It belongs to a hook pack. Remove the pack, or turn the hook off."
    : null;
}

/** A hook that a plugin registers in code has no folder to copy. */
export function isCopyable({ root, skip, inCode }: HookFolder): boolean {
  return !skip && !inCode && (root.source === "bundled" || root.source === "plugin");
}
