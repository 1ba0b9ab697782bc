import { isEditableScope } from "@/lib/claude-code/handlers";
import { entriesOf } from "./entries";
import { locate } from "./locate";
import { maskFor } from "./mask";
import type { ClaudeHost, Install } from "./model";
import { readParked } from "./parked";
import { isTrusted } from "./projects";
import { readOwners } from "./read/owners";
import { readPluginHooks } from "./read/plugin-hooks";
import { indexPlugins } from "./read/plugin-index";
import { dropInDir, envOf, readSettings, switchesOf } from "./read/settings";
import { isObserver } from "./recorder/observer";

/** Reads every source of hooks as Claude Code would in `host.project`. A bad file is reported in the result, never thrown. */
export function readInstall(host: ClaudeHost, dataDir: string): Install {
  const paths = locate(host);
  const settings = readSettings(host, paths);
  const index = indexPlugins(host, paths, settings);
  const plugins = index.plugins.map(({ plugin }) => plugin);
  const ofPlugins = index.plugins.flatMap((plugin) => readPluginHooks(host, plugin));
  const owners = readOwners(host, paths, plugins);
  const store = readParked(host, dataDir);

  const sources = [...settings, ...ofPlugins, ...owners.files].map((read) => ({
    read,
    parked: isEditableScope(read.file.scope) ? store.from(read.file.path, read.file.text) : [],
  }));
  // A settings file's own value holds its handlers.
  const handlers = sources.flatMap(({ read, parked }) =>
    [...(settings.includes(read) ? [] : read.found), ...parked].map(({ handler }) => handler),
  );
  const files = sources.map(({ read }) => read.file);
  const mask = maskFor([...files.map(({ value }) => value), ...handlers], host.env);
  const entries = entriesOf(sources, mask);
  const inputs = [...files.map(({ path }) => path), ...index.inputs, ...owners.inputs];
  const editable = Object.values(paths.settings);

  return {
    host,
    paths,
    project: host.project,
    trusted: isTrusted(host, host.project),
    files: files.filter(({ path, text, skipped }) => text !== null || skipped || editable.includes(path)),
    hooks: entries.filter(({ handler }) => !isObserver(handler)),
    parking: { file: store.file, fault: store.fault, stranded: store.stranded },
    observers: entries.filter(({ handler }) => isObserver(handler)),
    plugins,
    switches: switchesOf(settings),
    env: envOf(settings),
    inputs: [...new Set([...inputs, dropInDir(paths), paths.stateFile, store.file])],
    mask,
  };
}
