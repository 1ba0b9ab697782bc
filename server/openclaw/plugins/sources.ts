import path from "node:path";
import { FileCache } from "@/server/file-cache";
import { isInside, readText, stat } from "@/server/files";
import { NATIVE_MANIFEST, type PluginManifest } from "./manifest";

const MAX_FILES = 100;
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*(?:\(\s*)?["'](\.\.?\/[^"'\n]{1,300})["']/g;

/** The script that an import means. OpenClaw's loader also takes `./a` and `./a.js` for `a.ts`. */
function scriptAt(given: string): string | undefined {
  const guesses = [".ts", ".js", "/index.ts", "/index.js"].map((ending) => given + ending);
  return [given, given.replace(/js$/, "ts"), ...guesses].find(
    (file) => /\.[cm]?[jt]s$/.test(file) && stat(file)?.isFile(),
  );
}

/** A plugin's entry files and what they import from its own folder. One that is past a limit has no text. */
export function* sourcesOf({ dir, entryFiles }: PluginManifest): Generator<{ file: string; text?: string }> {
  const files = new Set(entryFiles.flatMap((file) => scriptAt(file) ?? []));
  let left = MAX_FILES;
  for (const file of files) {
    const text = left-- > 0 ? readText(file) : undefined;
    yield { file, text };
    for (const [, given = ""] of text?.matchAll(RELATIVE_IMPORT) ?? []) {
      const target = path.resolve(path.dirname(file), given);
      const script = files.size <= MAX_FILES && isInside(dir, target) && scriptAt(target);
      if (script) files.add(script);
    }
  }
}

/** Does `work` again only when one of the `files` that it read has changed. */
export function keptPerPlugin<Result extends { files: string[] }>(work: (plugin: PluginManifest) => Result) {
  const cache = new FileCache<Result>();
  return (plugin: PluginManifest): Result => {
    const { dir, entryFiles } = plugin;
    const inputs = ({ files }: Result) => [...new Set([...entryFiles, ...files])];
    return cache.get(path.join(dir, NATIVE_MANIFEST), () => work(plugin), inputs, entryFiles.join());
  };
}

const searchForHooks = keptPerPlugin((plugin) => {
  const files: string[] = [];
  for (const { file, text } of sourcesOf(plugin)) {
    files.push(file);
    if (text?.includes("registerHook") ?? true) return { files, isClear: false };
  }
  return { files, isClear: files.length > 0 };
});

/** False only if all its code can be read, and never names `registerHook`. */
export const mayRegisterHooks = (plugin: PluginManifest) => !searchForHooks(plugin).isClear;
