// What the recorder knows of OpenClaw's runner of typed hooks, as of 2026.9.6.
import { dig, isObject, shared } from "../internals";
import { attempt } from "../trace";
import { hookOfMethod, type Kind, KINDS } from "./kinds";

export type Callable = (this: unknown, ...args: unknown[]) => unknown;

export interface TypedHook {
  pluginId: string;
  hookName: string;
  handler: Callable;
  priority?: unknown;
}

interface Registry {
  typedHooks: TypedHook[];
}

/** Watches one dispatch. */
export interface Watcher {
  /** Calls the handler, and answers or throws as it does. */
  run(hook: TypedHook, call: () => unknown): unknown;
  /** Given what the runner answered: a promise, unless the hook is synchronous. */
  end(answer: unknown): void;
}

export interface TypedTracer {
  watch(name: string, kind: Kind, args: unknown[]): Watcher;
  onError(error: unknown): void;
}

const UNKNOWN = "This release of OpenClaw calls typed hooks in a way the recorder does not know.";

const activeRegistry = (scope: object) => dig(shared(scope, "pluginRegistryState"), "activeRegistry");
const isRegistry = (value: unknown): value is Registry => isObject(value) && Array.isArray(value.typedHooks);

export function registeredHooks(scope: object): TypedHook[] | undefined {
  const registry = activeRegistry(scope);
  const isKnown = (hook: unknown) =>
    ["pluginId", "hookName"].every((key) => typeof dig(hook, key) === "string");
  return isRegistry(registry) && registry.typedHooks.every(isKnown) ? registry.typedHooks : undefined;
}

/**
 * An agent turn has a registry of its own, which is known only while it runs, but all share one runner. Its
 * methods pick their handlers before they first await. So each dispatch lends the registries a list of watched
 * copies for that instant, and no plugin's code or clean-up ever finds a wrapper there. Returns the way to undo it.
 */
export function patchRunner(scope: object, tracer: TypedTracer): () => void {
  const state = shared(scope, "plugins.hook-runner-global-state");
  const runner = dig(state, "hookRunner");
  const getFrame = dig(shared(scope, "pluginInstanceInvocation"), "getFrame");
  const hasHooks = dig(runner, "hasHooks");
  if (!isObject(runner) || typeof getFrame !== "function" || typeof hasHooks !== "function") {
    throw new Error(UNKNOWN);
  }

  const registriesInUse = (): Registry[] => {
    const frame = (getFrame as Callable)();
    const ofTurn = dig(frame, "generationRegistry");
    const found = ofTurn
      ? [ofTurn]
      : new Set([
          activeRegistry(scope),
          dig(state, "registry"),
          dig(frame, "gatewayScope", "pluginRegistry"),
        ]);
    return [...found].filter(isRegistry);
  };

  const lend = (name: string, kind: Kind, args: unknown[], loans: Loans): Watcher | undefined => {
    const isOwn = ({ hookName }: TypedHook) => hookName === name;
    const registries = registriesInUse().filter(({ typedHooks }) => typedHooks.some(isOwn));
    if (registries.length === 0) {
      if ((hasHooks as Callable)(name)) throw new Error(UNKNOWN);
      return undefined;
    }
    const watcher = tracer.watch(name, kind, args);
    for (const registry of registries) {
      const own = registry.typedHooks;
      registry.typedHooks = own.map((hook) => (isOwn(hook) ? watched(hook, watcher, loans) : hook));
      loans.push([registry, own]);
    }
    return watcher;
  };

  let isOn = true;
  function dispatcher(name: string, kind: Kind, original: Callable): Callable {
    return function (...args) {
      const loans: Loans = [];
      let watcher: Watcher | undefined;
      try {
        if (isOn) watcher = lend(name, kind, args, loans);
      } catch (error) {
        giveBack(loans);
        attempt(() => tracer.onError(error));
      }
      try {
        const answer = original.apply(this, args);
        attempt(() => watcher?.end(answer));
        return answer;
      } finally {
        giveBack(loans);
      }
    };
  }

  const originals: Record<string, unknown> = {};
  for (const [method, original] of Object.entries(runner)) {
    const name = hookOfMethod(method);
    const kind = KINDS.get(name);
    if (!kind || typeof original !== "function") continue;
    if (Reflect.set(runner, method, dispatcher(name, kind, original as Callable)))
      originals[method] = original;
  }
  if (Object.keys(originals).length === 0) throw new Error(UNKNOWN);
  return () => {
    isOn = false;
    Object.assign(runner, originals);
  };
}

type Loans = [Registry, TypedHook[]][];

function giveBack(loans: Loans): void {
  for (let loan; (loan = loans.pop());) loan[0].typedHooks = loan[1];
}

function watched(hook: TypedHook, watcher: Watcher, loans: Loans): TypedHook {
  const copy: TypedHook = {
    ...hook,
    handler(...args) {
      giveBack(loans);
      return watcher.run(hook, () => Reflect.apply(hook.handler, this === copy ? hook : this, args));
    },
  };
  return copy;
}
