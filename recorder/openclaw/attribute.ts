import { align, type Evidence } from "./align";
import { dig, type Generation, type Source } from "./internals";

const keyOf = (source: Source) => source.metadata?.hookKey ?? source.hook.name;

function isSwitchedOff(source: Source, config: unknown): boolean {
  if (config === undefined || source.hook.source === "openclaw-plugin") return false;
  const enabled = dig(config, "hooks", "internal", "entries", keyOf(source), "enabled");
  return source.hook.source === "openclaw-workspace" ? enabled !== true : enabled === false;
}

/**
 * The sources that an allowlist keeps out. The config cannot say whether one is in force, as a tracked install
 * can lift it. A bundled hook that needs nothing, is not switched off and yet is absent shows that it is.
 */
function unselected({ registrations, discovery }: Generation): Source[] {
  const declared = discovery?.declaredNames;
  if (!declared) return [];
  const unnamed = discovery.sources.filter(
    (source) => !declared.has(source.hook.name) && !declared.has(keyOf(source)),
  );
  const registered = new Set(registrations.map(({ event }) => event));
  const showsAllowlist = ({ hook, metadata }: Source) =>
    hook.source === "openclaw-bundled" &&
    !metadata?.requires &&
    !metadata?.os?.length &&
    metadata?.events?.some((event) => !registered.has(event));
  return unnamed.some(showsAllowlist) ? unnamed : [];
}

/**
 * For each registration, the indexes of the sources that it may belong to. `config` is the one that the
 * generation was loaded with, or undefined. `inspect` is slow, so it is called only to settle a doubt.
 */
export function attribute(generation: Generation, config: unknown, inspect: () => Evidence): number[][] {
  const { registrations } = generation;
  const sources = generation.discovery?.sources ?? [];
  const ruledOut = new Set([
    ...unselected(generation),
    ...sources.filter((source) => isSwitchedOff(source, config)),
  ]);
  const owners = align(sources, registrations, (source) => !ruledOut.has(source));
  if (!owners) return registrations.map(() => []);
  if (owners.every((indexes) => indexes.length === 1)) return owners;

  try {
    const allows = inspect();
    const isPossible: Evidence = (source, handler) => !ruledOut.has(source) && allows(source, handler);
    return align(sources, registrations, isPossible) ?? owners;
  } catch {
    // Node may have been built without the inspector, or forbidden to use it.
    return owners;
  }
}
