import path from "node:path";
import * as z from "zod";
import { FileCache } from "@/server/file-cache";
import { readText, realPath, stat, subfolders } from "@/server/files";
import { mainCheckoutOf } from "../locate";
import type { ClaudeHost, Paths, Plugin } from "../model";
import type { ReadFile } from "./file";
import { winning } from "./settings";
import { fieldsIn, isFields, isList, type Fields } from "./values";

export interface IndexedPlugin {
  plugin: Plugin;
  /** Where its marketplace gives it hooks of its own. */
  listing?: { file: string; index: number };
}

const MAX_INDEX_BYTES = 16 * 1024 * 1024;

const installation = z.object({ installPath: z.string(), projectPath: z.string().optional() });
const marketplace = z.object({ source: z.object({ source: z.string() }), installLocation: z.string() });

const indexes = new FileCache<Fields>(100);

function readIndex(file: string): Fields {
  return indexes.get(file, () => {
    try {
      return fieldsIn(JSON.parse(readText(file, MAX_INDEX_BYTES)?.trim() ?? ""));
    } catch {
      return {};
    }
  });
}

export const manifestIn = (root: string) => path.join(root, ".claude-plugin", "plugin.json");

/** The plugins that this project has, enabled or not, and the files that say so. */
export function indexPlugins(host: ClaudeHost, paths: Paths, settings: ReadFile[]) {
  const installedFile = path.join(paths.pluginsDir, "installed_plugins.json");
  const marketplacesFile = path.join(paths.pluginsDir, "known_marketplaces.json");
  const installed = fieldsIn(readIndex(installedFile).plugins);
  const inputs = new Set([installedFile, marketplacesFile]);
  const here = [host.project, paths.gitRoot && mainCheckoutOf(paths.gitRoot)];

  function describe(id: string, root: string, byDefault: boolean): Plugin {
    const choice = winning(settings, "enabledPlugins", id);
    return {
      id,
      name: id.replace(/@[^@]*$/, ""),
      root,
      dataDir: path.join(paths.pluginsDir, "data", id.replace(/[^\w-]/g, "-")),
      enabled: choice ? choice.value === true : byDefault,
      switchedAt: choice?.place,
    };
  }

  /** The first format had one record for a plugin, and the second has one for each scope. */
  function installPathOf(id: string): string | undefined {
    const records = [installed[id]].flat().flatMap((record) => installation.safeParse(record).data ?? []);
    return records.find(({ projectPath }) => !projectPath || here.includes(realPath(projectPath) ?? ""))
      ?.installPath;
  }

  function fromMarketplace(id: string, isNamed: boolean): IndexedPlugin[] {
    const [, name, marketplaceName = ""] = /^(.+)@([^@]+)$/.exec(id) ?? [];
    const known = marketplace.safeParse(readIndex(marketplacesFile)[marketplaceName]).data;
    if (!known || !(isNamed || installPathOf(id))) return [];
    const { installLocation: location, source } = known;
    const file = stat(location)?.isFile()
      ? location
      : path.join(location, ".claude-plugin", "marketplace.json");
    inputs.add(file);
    const { plugins } = readIndex(file);
    const entries = isList(plugins) ? plugins.map(fieldsIn) : [];
    const index = entries.findIndex((entry) => entry.name === name);
    const entry = entries[index];
    if (!entry) return [];

    // A marketplace in a local folder is run in place, installed or not.
    const root =
      ["directory", "file"].includes(source.source) && typeof entry.source === "string"
        ? path.resolve(file, "..", "..", entry.source)
        : installPathOf(id);
    if (!root || !stat(root)?.isDirectory()) return [];
    return [
      { plugin: describe(id, root, false), listing: isFields(entry.hooks) ? { file, index } : undefined },
    ];
  }

  /** A folder among the skills that has a manifest is a plugin, and is on until it is switched off. */
  function amongSkills(): IndexedPlugin[] {
    const dirs = new Set(
      [paths.configDir, path.join(host.project, ".claude")].map((dir) => path.join(dir, "skills")),
    );
    return [...dirs].flatMap(subfolders).flatMap((root) => {
      if (path.basename(root).startsWith(".") || !stat(manifestIn(root))) return [];
      const { name, defaultEnabled } = readIndex(manifestIn(root));
      const id = `${typeof name === "string" ? name : path.basename(root)}@skills-dir`;
      return [{ plugin: describe(id, root, defaultEnabled !== false) }];
    });
  }

  const named = new Set(settings.flatMap(({ file }) => Object.keys(fieldsIn(file.value.enabledPlugins))));
  const ids = new Set([...named, ...Object.keys(installed)]);
  const found = [...[...ids].flatMap((id) => fromMarketplace(id, named.has(id))), ...amongSkills()];
  const plugins = found.filter(
    ({ plugin }, index) => found.findIndex((other) => other.plugin.id === plugin.id) === index,
  );
  return { plugins, inputs: [...inputs] };
}
