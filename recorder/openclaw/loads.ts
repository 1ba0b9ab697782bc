import { attribute } from "./attribute";
import { type HeldHandler, PLUGIN_ID, type RecorderState } from "./format";
import { inspect } from "./inspect";
import type { Generation, Internals, Source } from "./internals";
import type { ProcessState } from "./process-state";

/** Names what the gateway has loaded. Naming can be slow, so the dispatch path never calls it. */
export class Loads {
  constructor(
    private readonly internals: Internals,
    private readonly state: ProcessState,
    private readonly appliedConfig: () => unknown,
  ) {}

  /** Notes the time of a load, and says whether it is news. */
  notice(generation: Generation): boolean {
    if (!generation.discovery || this.state.loads.has(generation)) return false;
    this.state.loads.set(generation, { time: Date.now() });
    return true;
  }

  nameOf(generation: Generation, slot: number): string | null {
    const [source, rival] = this.candidatesOf(generation, slot);
    return source && !rival ? source.hook.name : null;
  }

  current(): RecorderState["load"] {
    const { generation } = this.internals.loader;
    const time = this.state.loads.get(generation)?.time;
    if (time === undefined) return null;

    const held = new Map<string, HeldHandler>();
    const hold = (key: string, event: string, who: Omit<HeldHandler, "events" | "firstHeldAt">) => {
      const firstHeldAt = this.state.firstHeldAt.get(key) ?? time;
      this.state.firstHeldAt.set(key, firstHeldAt);
      held.set(key, { ...who, events: [...(held.get(key)?.events ?? []), event], firstHeldAt });
    };
    generation.registrations.forEach(({ event }, slot) => {
      const sources = this.candidatesOf(generation, slot);
      const [source, rival] = sources;
      const who =
        source && !rival
          ? { hook: source.hook.name, manifestFile: source.filePath }
          : { hook: null, candidates: sources.map(({ hook }) => hook.name) };
      hold(sources.map(({ filePath }) => filePath).join("\n"), event, who);
    });
    for (const { pluginId, name, event } of this.internals.plugins.activeRegistry?.legacyInternalHooks ??
      []) {
      if (pluginId !== PLUGIN_ID) hold(`${pluginId}\n${name}`, event, { hook: name, plugin: pluginId });
    }
    return { time, handlers: [...held.values()] };
  }

  private candidatesOf(generation: Generation, slot: number): Source[] {
    const load = this.state.loads.get(generation);
    if (!load) return [];
    // The applied config says nothing of a generation that has been replaced.
    const isCurrent = generation === this.internals.loader.generation;
    load.owners ??= attribute(generation, isCurrent ? this.appliedConfig() : undefined, () =>
      inspect(generation),
    );
    return (load.owners[slot] ?? []).flatMap((index) => generation.discovery?.sources[index] ?? []);
  }
}
