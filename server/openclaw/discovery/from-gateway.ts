import path from "node:path";
import { realPath } from "@/server/files";
import type { GatewayHook, GatewayHookList } from "../gateway/types";
import { noManifest } from "../hook-md/manifest";
import { readHookFolder, type HookFolder, type Source } from "./folder";

export const SOURCE_NAMES: Record<Source, string> = {
  bundled: "openclaw-bundled",
  plugin: "openclaw-plugin",
  extra: "openclaw-managed",
  managed: "openclaw-managed",
  workspace: "openclaw-workspace",
};

function inCode(hook: GatewayHook): HookFolder {
  const { name, hookKey, filePath, description, emoji, homepage, events, pluginId } = hook;
  const dir = path.dirname(filePath);
  return {
    name,
    key: hookKey,
    dir,
    root: { dir, source: "plugin", pluginId },
    manifestFile: filePath,
    manifest: { ...noManifest(), description, emoji, homepage, events },
    handlerFile: hook.handlerPath ?? filePath,
    skip: null,
    inCode: true,
  };
}

/**
 * The hooks that only the gateway can name: those that plugins register in code, and folders that it finds
 * through its own package, environment or working folder. Managed and workspace folders are ours to read.
 */
export function knownOnlyToGateway(
  list: GatewayHookList,
  known: HookFolder[],
  configApplied: boolean,
): HookFolder[] {
  const names = new Set(known.filter(({ skip }) => !skip).map(({ name }) => name));
  const dirs = new Set(known.map(({ dir }) => dir));
  return list.hooks
    .filter(({ name }) => !names.has(name))
    .flatMap((hook) => {
      const isPlugin = hook.source === SOURCE_NAMES.plugin;
      if (isPlugin && path.basename(hook.filePath) !== "HOOK.md") return [inCode(hook)];

      const dir = path.dirname(hook.filePath);
      const source = hook.source === SOURCE_NAMES.bundled ? "bundled" : isPlugin ? "plugin" : "extra";
      const isOurs = dirs.has(dir) || hook.source === SOURCE_NAMES.workspace || !realPath(dir);
      if (isOurs || (source !== "bundled" && !configApplied)) return [];
      return [readHookFolder(dir, { dir: path.dirname(dir), source, pluginId: hook.pluginId })];
    });
}
