import type { Generation, Handler, Internals, PluginRegistration, Registry } from "./internals";

export interface Tracer {
  /** `slot` is the handler's place among the generation's registrations, if the loader registered it. */
  wrapFolderHook(handler: Handler, generation: Generation, slot: number | undefined): Handler;
  wrapPluginHook(registration: PluginRegistration): Handler;
  /** These two may throw, to refuse a shape that they do not know. */
  onGeneration(generation: Generation): void;
  onRegistry(registry: Registry | null): void;
  onError(error: unknown): void;
}

type Undo = () => void;

/** Puts the tracer between the dispatcher and every handler, now and after reloads. */
export function patch(internals: Internals, originals: WeakMap<Handler, Handler>, tracer: Tracer): Undo {
  const { loader, plugins } = internals;
  const undos: Undo[] = [];
  const undo = () => undos.splice(0).forEach((step) => step());

  function unwrap(registry: Registry | null) {
    for (const entry of registry?.legacyInternalHooks ?? []) {
      const original = originals.get(entry.handler);
      if (original) entry.handler = original;
    }
  }

  function wrap(registry: Registry | null) {
    unwrap(registry);
    for (const entry of registry?.legacyInternalHooks ?? []) {
      const wrapper = tracer.wrapPluginHook(entry);
      originals.set(wrapper, entry.handler);
      entry.handler = wrapper;
    }
  }

  try {
    undos.push(patchFolderHooks(internals, tracer));
    undos.push(watch(loader, "generation", (generation) => tracer.onGeneration(generation), tracer));
    const onSwap = (registry: Registry | null, previous: Registry | null) => {
      unwrap(previous);
      tracer.onRegistry(registry);
      if (undos.length > 0) wrap(registry);
    };
    undos.push(watch(plugins, "activeRegistry", onSwap, tracer));
    undos.push(() => unwrap(plugins.activeRegistry));
    wrap(plugins.activeRegistry);
    return undo;
  } catch (error) {
    undo();
    throw error;
  }
}

/**
 * Unloading finds a handler with `indexOf`, so a wrapper in its place would keep a disabled hook running. The
 * dispatcher spreads each list, so the list keeps its members and gets an iterator that yields wrappers.
 */
function patchFolderHooks({ handlers, loader }: Internals, tracer: Tracer): Undo {
  function wrappersOf(event: string, list: Handler[]): Handler[] {
    const { generation } = loader;
    const slots = new Map<Handler, number[]>();
    generation.registrations.forEach(({ event: key, handler }, slot) => {
      if (key === event) slots.set(handler, [...(slots.get(handler) ?? []), slot]);
    });
    // Other code can register too. If it adds a function that the loader also did, nothing tells them apart.
    for (const [handler, own] of slots) {
      if (list.filter((member) => member === handler).length !== own.length) slots.delete(handler);
    }
    return list.map((handler) => tracer.wrapFolderHook(handler, generation, slots.get(handler)?.shift()));
  }

  function patchList(event: string, list: Handler[]) {
    let cache: { generation: Generation; members: Handler[]; wrappers: Handler[] } | undefined;
    function iterate() {
      try {
        const { generation } = loader;
        const isSame =
          cache?.members.length === list.length && cache.members.every((one, at) => one === list[at]);
        if (!isSame || cache?.generation !== generation) {
          cache = { generation, members: list.slice(), wrappers: wrappersOf(event, list) };
        }
        return cache.wrappers.values();
      } catch (error) {
        tracer.onError(error);
        return list.values();
      }
    }
    // On the array itself, an iterator would switch off V8's fast spread for every array in the process.
    const iterable: object = { __proto__: Array.prototype, [Symbol.iterator]: iterate };
    Reflect.setPrototypeOf(list, iterable);
  }

  function set(event: string, list: Handler[]) {
    if (Array.isArray(list)) patchList(event, list);
    return Map.prototype.set.call(handlers, event, list);
  }

  Object.defineProperty(handlers, "set", { value: set, configurable: true, writable: true });
  for (const [event, list] of handlers) patchList(event, list);
  return () => {
    Reflect.deleteProperty(handlers, "set");
    for (const list of handlers.values()) Reflect.setPrototypeOf(list, Array.prototype);
  };
}

function watch<Owner extends object, Key extends keyof Owner & string>(
  owner: Owner,
  key: Key,
  onChange: (value: Owner[Key], previous: Owner[Key]) => void,
  tracer: Tracer,
): Undo {
  const plain = Object.getOwnPropertyDescriptor(owner, key);
  if (!plain?.writable || !plain.configurable) throw new Error(`OpenClaw's "${key}" cannot be watched.`);
  let value = owner[key];
  Object.defineProperty(owner, key, {
    get: () => value,
    set(next: Owner[Key]) {
      const previous = value;
      value = next;
      try {
        onChange(next, previous);
      } catch (error) {
        tracer.onError(error);
      }
    },
  });
  return () => Object.defineProperty(owner, key, { ...plain, value });
}
