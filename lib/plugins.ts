import type { Tone, Verdict } from "./hook";
import { fold } from "./hook-list";
import type { Place, Problem } from "./problem";

export const PLUGIN_STATES = {
  loaded: { label: "Loaded", tone: "good" },
  enabled: { label: "Enabled", tone: "expected" },
  idle: { label: "Not started", tone: "off" },
  failed: { label: "Failed", tone: "bad" },
  invalid: { label: "Won't load", tone: "bad" },
  "still-loaded": { label: "Still loaded", tone: "warning" },
  off: { label: "Off", tone: "off" },
} as const satisfies Record<string, { label: string; tone: Tone }>;

export const PLUGIN_ORIGINS = {
  bundled: "Bundled",
  global: "Installed",
  workspace: "Workspace",
  config: "Load path",
} as const;

export const PLUGIN_SLOTS = { memory: "memory", contextEngine: "context engine" } as const;

/** Who says so. `code` is the plugin's source, read and not run, so it is a prediction. */
export const FACT_SOURCES = {
  files: "from files",
  code: "read from its code",
  gateway: "from the gateway",
  recorder: "seen by the recorder",
} as const;

export type PluginState = keyof typeof PLUGIN_STATES;
export type PluginOrigin = keyof typeof PLUGIN_ORIGINS;
export type PluginSlot = keyof typeof PLUGIN_SLOTS;
export type FactSource = keyof typeof FACT_SOURCES;

/** A hook for the gateway's events: a folder, or a call of `api.registerHook`. */
export interface PluginHook {
  name: string;
  events: string[];
  /** Null unless it has a page. */
  id: string | null;
  verdict: Verdict | null;
  source: FactSource;
}

/** A call of `api.on`. */
export interface TypedListener {
  plugin: string;
  name: string;
  /** The highest runs first. Null where the code works it out as it runs. */
  priority: number | null;
  source: FactSource;
  /** Why it does not run, if it does not. */
  idle: string | null;
  /** Why the recorder does not time it. Absent unless the recorder sees it. */
  untraced?: string | null;
  place?: Place;
}

export interface PluginRow {
  id: string;
  name: string;
  description: string;
  version: string | null;
  /** Null for one that only the gateway names. */
  origin: PluginOrigin | null;
  dir: string | null;
  isBundle: boolean;
  slots: { slot: PluginSlot; held: boolean }[];
  state: PluginState;
  reason: string;
  source: FactSource;
  on: boolean;
  /** Why the switch cannot move, if it cannot. */
  locked: string | null;
  isRecorder: boolean;
  folderHooks: PluginHook[];
  codeHooks: PluginHook[];
  typedHooks: TypedListener[];
  problems: Problem[];
}

export interface PluginsReport {
  /** Those with problems first, then those with hooks. */
  plugins: PluginRow[];
  /** Those that belong to none of `plugins`. */
  problems: Problem[];
  /** What cannot be known now, and why, as sentences. */
  unknown: string[];
}

export interface TypedHook {
  name: string;
  stage: string;
  when: string;
  /** `answer` takes the work over from OpenClaw. With none, it only observes. */
  can: ("block" | "change" | "answer")[];
  /** `together` starts every handler at once, so priority settles nothing. */
  runs: "in-order" | "together" | "sync";
  /** A handler that throws or times out blocks the action. */
  failsClosed?: boolean;
  /** What a plugin has to be granted, under `plugins.entries.ID.hooks`. */
  needs?: ("allowConversationAccess" | "allowPromptInjection")[];
  /** The nearest event that a folder hook can listen to. */
  relative?: string;
}

export interface MappedTypedHook extends TypedHook {
  /** Those that run first, highest priority first. */
  listeners: TypedListener[];
  /** Folder hooks that name it as an event, and so never hear it. */
  strays: { id: string; name: string }[];
}

export const hookCount = ({ folderHooks, codeHooks, typedHooks }: PluginRow) =>
  folderHooks.length + codeHooks.length + typedHooks.length;

export const needsAttention = ({ problems }: PluginRow) => problems.some((it) => it.severity !== "info");

export const PLUGIN_FILTERS = {
  all: { label: "All", admits: () => true },
  attention: { label: "Needs attention", admits: needsAttention },
  hooks: { label: "With hooks", admits: (plugin) => hookCount(plugin) > 0 },
  on: { label: "On", admits: (plugin) => plugin.on },
  off: { label: "Off", admits: (plugin) => !plugin.on },
} satisfies Record<string, { label: string; admits: (plugin: PluginRow) => boolean }>;

export const PLUGIN_FILTER_IDS = Object.keys(PLUGIN_FILTERS) as (keyof typeof PLUGIN_FILTERS)[];

export function searchPlugins(plugins: PluginRow[], query: string): PluginRow[] {
  const words = fold(query).split(/\s+/);
  return plugins.filter(({ id, name, description, folderHooks, codeHooks, typedHooks }) => {
    const hooks = [...folderHooks, ...codeHooks].flatMap((hook) => [hook.name, ...hook.events]);
    const text = fold([id, name, description, ...hooks, ...typedHooks.map((hook) => hook.name)].join(" "));
    return words.every((word) => text.includes(word));
  });
}
