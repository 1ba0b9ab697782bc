import type { Hook } from "@/lib/hook";
import {
  hookCount,
  needsAttention,
  type PluginHook,
  type PluginRow,
  type PluginsReport,
  type TypedListener,
} from "@/lib/plugins";
import { isError } from "@/lib/problem";
import type { Answer } from "../gateway/rpc";
import type { GatewayView } from "../gateway/types";
import type { Survey } from "../survey";
import { slotHolder } from "./activation";
import { catalogOf, isRecorder, RECORDER_LOCK, type CatalogPlugin } from "./catalog";
import { configProblems, loadFailure, pluginProblems, stillLoaded } from "./checks";
import { predictTyped } from "./predict";
import { registrationsOf } from "./registrations";
import type { RuntimeWord } from "./runtime-word";
import { stateOf, whyFixed } from "./state";

export interface PluginSources {
  /** Null for a gateway whose files cannot be read. */
  survey: Survey | null;
  gateway: Pick<GatewayView, "hookLists" | "lastLoad" | "refusal" | "recorder">;
  word: Answer<RuntimeWord>;
  /** The report's hooks, for their pages and verdicts. */
  hooks: Pick<Hook, "id" | "verdict">[];
}

function heldBy(id: string, { gateway }: PluginSources): TypedListener[] {
  const held = gateway.recorder?.typedHooks ?? [];
  return held.filter(({ plugin }) => plugin === id).map((it) => ({ ...it, source: "recorder", idle: null }));
}

/** From the survey where there is one, and else from the gateway's own list. */
function hooksOf(id: string, { survey, gateway, hooks }: PluginSources) {
  const [list] = gateway.hookLists.values();
  const found = survey
    ? survey.hooks
        .filter(({ folder }) => folder.root.pluginId === id)
        .map(({ id, folder: { name, manifest, inCode } }) => ({ id, name, events: manifest.events, inCode }))
    : (list?.hooks ?? [])
        .filter(({ pluginId }) => pluginId === id)
        .map(({ name, events, filePath }) => ({
          id: name,
          name,
          events,
          inCode: !filePath.endsWith("HOOK.md"),
        }));
  const shown = ({ id, name, events, inCode }: (typeof found)[number]): PluginHook => ({
    id,
    name,
    events,
    verdict: hooks.find((hook) => hook.id === id)?.verdict ?? null,
    source: survey && !inCode ? "files" : "gateway",
  });
  return {
    folderHooks: found.filter(({ inCode }) => !inCode).map(shown),
    codeHooks: found.filter(({ inCode }) => inCode).map(shown),
  };
}

/** A snapshot from before the last load of plugins counts only where it agrees with the config. */
function isOutdated({ word, gateway }: PluginSources): boolean {
  return word.ok && gateway.lastLoad !== null && word.value.time < gateway.lastLoad.time;
}

const errorsOf = (id: string, { word }: PluginSources) =>
  word.ok ? word.value.errors.filter((it) => it.id === id).map(({ error }) => error) : [];

function rowFromFiles(
  plugin: CatalogPlugin,
  { install, heardGateway }: Survey,
  sources: PluginSources,
): PluginRow {
  const { id, dir, origin, version } = plugin;
  const { settings } = install.config;
  const held = heldBy(id, sources);
  const { folderHooks, codeHooks } = hooksOf(id, sources);
  const listed = sources.word.ok ? sources.word.value.loaded.includes(id) : null;
  const said = isOutdated(sources) && listed !== plugin.active ? null : listed;
  const isRunning = held.length + codeHooks.length > 0;
  const errors = isOutdated(sources) && (!plugin.active || isRunning) ? [] : errorsOf(id, sources);
  const standing = stateOf(settings, plugin, {
    isLoaded: isRunning || said,
    by: said || held.length === 0 ? "gateway" : "recorder",
    hasFailed: errors.length > 0,
  });

  const isLoaded = standing.state === "loaded" || standing.state === "still-loaded";
  const isSeen = isLoaded && sources.gateway.recorder?.typedHooks !== undefined;
  const unstarted = standing.state === "failed" || standing.state === "idle";
  const predicted = predictTyped(install.config, plugin, isLoaded)
    .filter(({ name }) => !held.some((it) => it.name === name))
    .map((hook) => ({
      ...hook,
      idle:
        hook.idle ??
        (isSeen
          ? "The running plugin has not registered it."
          : unstarted
            ? "Its plugin is not loaded."
            : null),
    }));
  // An older release's gateway lists no hooks, so its code is all there is to go by.
  const isListed = isLoaded && heardGateway && sources.gateway.hookLists.size > 0;
  const written = isListed || isRecorder(plugin) ? [] : registrationsOf(plugin).inCode;

  const row = {
    ...standing,
    id,
    name: install.mask(plugin.name),
    description: install.mask(plugin.description),
    version,
    origin,
    dir,
    isBundle: plugin.format === "bundle",
    slots: plugin.slots.map((slot) => ({ slot, held: slotHolder(settings, slot) === id })),
    locked: isRecorder(plugin) ? RECORDER_LOCK : whyFixed(plugin),
    isRecorder: isRecorder(plugin),
    // Their verdict would be "Not found", which is no fault while the plugin is off.
    folderHooks: standing.on ? folderHooks : folderHooks.map((hook) => ({ ...hook, verdict: null })),
    codeHooks: [
      ...codeHooks,
      ...written
        .filter(({ name }) => !codeHooks.some((hook) => hook.name === name))
        .map(({ name, events }): PluginHook => ({
          name: name ?? "(name not written out)",
          events,
          id: null,
          verdict: null,
          source: "code",
        })),
    ],
    typedHooks: isRecorder(plugin) ? held : [...held, ...predicted],
  };
  const { refusal } = sources.gateway;
  const problems = [
    ...errors.map(loadFailure),
    ...(row.state === "still-loaded" ? [stillLoaded(refusal && install.mask(refusal.reason))] : []),
    ...pluginProblems(plugin, row, install),
  ];
  return { ...row, problems };
}

function rowFromGateway(id: string, sources: PluginSources): PluginRow {
  const errors = errorsOf(id, sources);
  return {
    ...hooksOf(id, sources),
    id,
    name: id,
    description: "",
    version: null,
    origin: null,
    dir: null,
    isBundle: false,
    slots: [],
    state: errors.length > 0 ? "failed" : "loaded",
    reason: sources.survey ? "Only the gateway knows of it." : "",
    source: "gateway",
    on: true,
    locked: "Hookscope cannot see this plugin's files.",
    isRecorder: isRecorder({ id }),
    typedHooks: heldBy(id, sources),
    problems: errors.map(loadFailure),
  };
}

function idsFromGateway({ word, gateway }: PluginSources): string[] {
  const { loaded = [], errors = [] } = word.ok ? word.value : {};
  const lists = [...gateway.hookLists.values()];
  const ids = [
    ...loaded,
    ...errors.map(({ id }) => id),
    ...lists.flatMap(({ hooks }) => hooks.flatMap(({ pluginId }) => pluginId ?? [])),
    ...(gateway.recorder?.typedHooks ?? []).map(({ plugin }) => plugin),
  ];
  return [...new Set(ids)];
}

function unknownsOf(sources: PluginSources, seesBundled: boolean): string[] {
  const { survey, word, gateway } = sources;
  return [
    !survey && "This gateway's files cannot be read, so plugins that are off or not started are not listed.",
    !survey &&
      word.ok &&
      gateway.hookLists.size === 0 &&
      "It does not list its hooks, so those of its plugins are unknown.",
    survey && !seesBundled && "OpenClaw's package was not found, so its bundled plugins are not all listed.",
    !word.ok && `${word.reason} Which plugins have loaded, and their load errors, are unknown.`,
    isOutdated(sources) &&
      "The gateway's list of loaded plugins is from before its last reload. It renews that list each minute.",
    !gateway.recorder?.typedHooks &&
      (survey
        ? "Typed hooks are read from each plugin's code, which misses any whose name is computed or that a dependency registers."
        : "Typed hooks are unknown until this gateway runs the recorder."),
  ].filter((sentence) => typeof sentence === "string");
}

function rank(row: PluginRow): number {
  if (needsAttention(row)) return row.problems.some(isError) ? -1 : 0;
  if (hookCount(row) > 0) return row.on ? 1 : 2;
  return row.origin !== "bundled" ? 3 : row.on ? 4 : 5;
}

/** Every plugin, from whichever of files, gateway and recorder can be had. No plugin's code is run. */
export function pluginsReport(sources: PluginSources): PluginsReport {
  const { survey } = sources;
  const catalog = survey ? catalogOf(survey.install) : [];
  const fromFiles = survey ? catalog.map((plugin) => rowFromFiles(plugin, survey, sources)) : [];
  const others = idsFromGateway(sources).filter((id) => !catalog.some((plugin) => plugin.id === id));
  const isBundled = ({ origin }: Pick<PluginRow, "origin">) => origin === "bundled";
  const plugins = [...fromFiles, ...others.map((id) => rowFromGateway(id, sources))].sort(
    (a, b) => rank(a) - rank(b) || Number(isBundled(a)) - Number(isBundled(b)) || (a.id < b.id ? -1 : 1),
  );
  const seesBundled = catalog.some(isBundled);
  return {
    plugins,
    problems: survey ? configProblems(survey.install, seesBundled ? plugins.map(({ id }) => id) : null) : [],
    unknown: unknownsOf(sources, seesBundled),
  };
}
