import path from "node:path";
import { FileCache } from "@/server/file-cache";
import { readText } from "@/server/files";
import { PACKAGE_DIR } from "@/server/package";

export const PLUGIN_FILES = ["index.js", "package.json", "openclaw.plugin.json"];

export const SHIPPED_FOLDER = path.join(PACKAGE_DIR, "dist", "recorder", "openclaw");

const texts = new FileCache<string | undefined>();

export function pluginFile(folder: string, name: string): string | undefined {
  const file = path.join(folder, name);
  return texts.get(file, () => readText(file));
}

export function copyIn(folder: string): "missing" | "outdated" | "current" {
  const installed = PLUGIN_FILES.map((name) => pluginFile(folder, name));
  if (installed.includes(undefined)) return "missing";
  return PLUGIN_FILES.every((name, index) => pluginFile(SHIPPED_FOLDER, name) === installed[index])
    ? "current"
    : "outdated";
}
