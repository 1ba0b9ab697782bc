// What the recorder knows of OpenClaw's private state, as of 2026.9.6.

export interface HookEvent {
  type: string;
  action: string;
  sessionKey?: unknown;
  context?: Record<string, unknown>;
  timestamp?: unknown;
  messages?: unknown;
}

export type Handler = (this: unknown, event: HookEvent, ...rest: unknown[]) => unknown;

export interface Registration {
  event: string;
  handler: Handler;
}

/** A discovered hook folder, loaded or not. */
export interface Source {
  /** Its HOOK.md. */
  filePath: string;
  hook: { name: string; source: string };
  metadata?: { events?: string[]; hookKey?: string; os?: string[]; requires?: unknown };
}

/** One load of the hook folders. It has no `discovery` while none is loaded. */
export interface Generation {
  registrations: Registration[];
  discovery?: { sources: Source[]; declaredNames?: Set<string> };
}

export interface PluginRegistration extends Registration {
  pluginId: string;
  name: string;
}

export interface Registry {
  /** Lists a plugin's hooks even while the master switch keeps them from being registered. */
  hooks: { pluginId: string }[];
  legacyInternalHooks: PluginRegistration[];
}

export interface Internals {
  handlers: Map<string, Handler[]>;
  loader: { generation: Generation };
  plugins: { activeRegistry: Registry | null };
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** One of the singletons that OpenClaw keeps on the global object. */
export const shared = (scope: object, name: string): unknown =>
  Reflect.get(scope, Symbol.for(`openclaw.${name}`));

/** The value at a path, or undefined. */
export function dig(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((parent, key) => (isObject(parent) ? parent[key] : undefined), value);
}

function isListOf(value: unknown, isMember: (member: unknown) => boolean): boolean {
  return Array.isArray(value) && value.every(isMember);
}

function isRegistration(value: unknown): boolean {
  return typeof dig(value, "event") === "string" && typeof dig(value, "handler") === "function";
}

function isSource(value: unknown): boolean {
  return typeof dig(value, "filePath") === "string" && typeof dig(value, "hook", "name") === "string";
}

export function checkGeneration(generation: unknown): void {
  const registrations = dig(generation, "registrations");
  const isEmpty = Array.isArray(registrations) && registrations.length === 0;
  const hasSources = isListOf(dig(generation, "discovery", "sources"), isSource);
  if (!isEmpty && !(hasSources && isListOf(registrations, isRegistration))) {
    throw new Error("This release of OpenClaw lists its loaded hooks in a way the recorder does not know.");
  }
}

export function checkRegistry(registry: unknown): void {
  if (registry === null) return;
  if (
    !Array.isArray(dig(registry, "hooks")) ||
    !isListOf(dig(registry, "legacyInternalHooks"), isRegistration)
  ) {
    throw new Error("This release of OpenClaw lists its plugins' hooks in a way the recorder does not know.");
  }
}

/** Throws, with a reason for the user, unless all of it has the known shape. */
export function findInternals(scope: object): Internals {
  const [handlers, loader, plugins] = [
    "internalHookHandlers",
    "loadedInternalHookRegistrations",
    "pluginRegistryState",
  ].map((name) => shared(scope, name));
  if (!(handlers instanceof Map) || ![...handlers.values()].every(Array.isArray)) {
    throw new Error("This release of OpenClaw keeps its handlers in a way the recorder does not know.");
  }
  checkGeneration(dig(loader, "generation"));
  checkRegistry(dig(plugins, "activeRegistry"));
  return { handlers: handlers as Internals["handlers"], loader, plugins } as Internals;
}
