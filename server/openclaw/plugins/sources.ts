import path from "node:path";
import { isInside, readText, stat } from "@/server/files";
import type { PluginManifest } from "./manifest";

const MAX_FILES = 100;
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"'\n]{1,300})["']/g;

/** The script that an import means. OpenClaw's loader also takes `./a` and `./a.js` for `a.ts`. */
function scriptAt(given: string): string | undefined {
  const guesses = [".ts", ".js", "/index.ts", "/index.js"].map((ending) => given + ending);
  return [given, given.replace(/js$/, "ts"), ...guesses].find(
    (file) => /\.[cm]?[jt]s$/.test(file) && stat(file)?.isFile(),
  );
}

/** The text of a plugin's entry files and of what they import from its own folder, by path. */
export function sourcesOf({ dir, entryFiles }: PluginManifest): Map<string, string> {
  const sources = new Map<string, string>();
  const files = new Set(entryFiles.flatMap((file) => scriptAt(file) ?? []));
  for (const file of files) {
    const text = readText(file);
    if (text === undefined) continue;
    sources.set(file, text);
    for (const [, given = ""] of text.matchAll(RELATIVE_IMPORT)) {
      const target = path.resolve(path.dirname(file), given);
      const script = files.size < MAX_FILES && isInside(dir, target) && scriptAt(target);
      if (script) files.add(script);
    }
  }
  return sources;
}

/** False only if its code can be read, and never names `registerHook`. */
export function mayRegisterHooks(plugin: PluginManifest): boolean {
  const texts = [...sourcesOf(plugin).values()];
  return texts.length === 0 || texts.some((text) => text.includes("registerHook"));
}
