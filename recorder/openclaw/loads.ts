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

  notice(generation: Generation): void {
    if (!generation.discovery || this.state.loads.has(generation)) return;
    this.state.loads.set(generation, { time: Date.now() });
  }

  /** The current load, the first time that any recorder in this process asks. */
  announce(): RecorderState["load"] {
    const load = this.state.loads.get(this.internals.loader.generation);
    if (!load || load.isAnnounced) return null;
    load.isAnnounced = true;
    return this.current();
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
    const inCode = this.internals.plugins.activeRegistry?.legacyInternalHooks ?? [];
    for (const { pluginId, name, event } of inCode) {
      if (pluginId !== PLUGIN_ID) hold(`${pluginId}\n${name}`, event, { hook: name, plugin: pluginId });
    }
    return { time, handlers: [...held.values()] };
  }

  private candidatesOf(generation: Generation, slot: number): Source[] {
    const load = this.state.loads.get(generation);
    if (!load) return [];
    // The applied config says nothing of a generation that has been replaced.
    const isCurrent = generation === this.internals.loader.generation;
    const config = isCurrent && !load.hadConfig ? this.appliedConfig() : undefined;
    if (!load.owners || config !== undefined) {
      load.owners = attribute(generation, config, () => inspect(generation));
      load.hadConfig = config !== undefined;
    }
    return (load.owners[slot] ?? []).flatMap((index) => generation.discovery?.sources[index] ?? []);
  }
}
