import type { Hook, Verdict } from "./hook";
import { count, listOf } from "./text";

export const HOOK_FILTERS = {
  all: { label: "All", admits: () => true },
  attention: { label: "Needs attention", admits: (hook) => hook.needsAttention },
  on: { label: "On", admits: (hook) => hook.on },
  off: { label: "Off", admits: (hook) => !hook.on },
} satisfies Record<string, { label: string; admits: (hook: Hook) => boolean }>;

export type HookFilter = keyof typeof HOOK_FILTERS;

export const HOOK_FILTER_IDS = Object.keys(HOOK_FILTERS) as HookFilter[];

/** Decomposed, so that a half-typed Hangul syllable and full-width letters match too. */
const fold = (text: string) => text.normalize("NFKD").toLowerCase();

export function searchHooks(hooks: Hook[], query: string): Hook[] {
  const words = fold(query).split(/\s+/);
  return hooks.filter((hook) => {
    const text = fold(
      [hook.name, hook.source, hook.description, ...hook.events.map((e) => e.name)].join(" "),
    );
    return words.every((word) => text.includes(word));
  });
}

/** The hooks with `pinned` ids that still exist, in that order, and then the rest of `wanted`. */
export function keepPlaces(pinned: string[], wanted: Hook[], all: Hook[]): Hook[] {
  const byId = new Map(all.map((hook) => [hook.id, hook]));
  const ids = new Set([...pinned, ...wanted.map((hook) => hook.id)]);
  return [...ids].flatMap((id) => byId.get(id) ?? []);
}

const HEALTHY: [verdict: Verdict, one: string, many: string][] = [
  ["running", "is running", "are running"],
  ["loaded", "is loaded", "are loaded"],
  ["will-load", "will load", "will load"],
];

export function summarizeHooks(hooks: Hook[]): string {
  const healthy = HEALTHY.flatMap(([verdict, one, many]) => {
    const amount = hooks.filter((hook) => hook.verdict === verdict).length;
    return amount > 0 ? `${amount} ${amount === 1 ? one : many}` : [];
  });
  const troubled = hooks.filter((hook) => hook.needsAttention).length;
  return [
    count(hooks.length, "hook") + (healthy.length > 0 ? `: ${listOf(healthy)}.` : "."),
    ...(troubled > 0 ? [`${troubled} ${troubled === 1 ? "needs" : "need"} attention.`] : []),
  ].join(" ");
}
