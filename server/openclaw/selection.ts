import type { Entry, TrackedInstalls } from "./config/schema";
import type { HookFolder } from "./discovery/folder";
import { NEWEST, type Rules } from "./releases/rules";

/** Everything that decides which hooks are asked for. */
export interface SelectionInput {
  master: boolean | undefined;
  entries: ReadonlyMap<string, Entry>;
  hasExtraDirs: boolean;
  hasHandlers?: boolean;
  packs: TrackedInstalls;
  rules?: Rules;
}

/** Open because of `always`: no entry can narrow it, as one can where it is open because of `master`. */
export type Selection = { entries: ReadonlyMap<string, Entry> } & (
  | { mode: "master-off" | "unconfigured" }
  | { mode: "open"; because: "master" | "extra-dirs" | "unnamed-pack" | "handlers" | "always" }
  | { mode: "allowlist"; names: ReadonlySet<string>; byKey: boolean }
);

export type Selectable = Pick<HookFolder, "name" | "key" | "inCode"> & {
  root: Pick<HookFolder["root"], "source">;
};

export function select(input: SelectionInput): Selection {
  const { master, entries, hasExtraDirs, hasHandlers, packs, rules = NEWEST } = input;
  if (master === false) return { entries, mode: "master-off" };
  if (rules.loadsUnconfigured || (master && !rules.entriesNarrowMaster))
    return { entries, mode: "open", because: "always" };
  if (hasHandlers) return { entries, mode: "open", because: "handlers" };
  if (hasExtraDirs) return { entries, mode: "open", because: "extra-dirs" };
  if (Object.entries(packs).some(([id, { hooks }]) => id.trim() && hooks.length === 0)) {
    return { entries, mode: "open", because: "unnamed-pack" };
  }

  const declared = [
    ...[...entries].map(([name, { enabled }]) => ({ name: name.trim(), wanted: enabled !== false })),
    ...Object.values(packs).flatMap(({ hooks }) =>
      hooks.map((name) => ({ name: name.trim(), wanted: true })),
    ),
  ].filter(({ name }) => name);
  if (declared.length === 0)
    return master ? { entries, mode: "open", because: "master" } : { entries, mode: "unconfigured" };
  return {
    entries,
    mode: "allowlist",
    byKey: rules.selectsByKey,
    names: new Set(declared.filter((it) => it.wanted).map((it) => it.name)),
  };
}

export type Enablement = "enabled" | "disabled" | "not-opted-in";

/** The hook's own entry, read under its key alone. A plugin's hooks ignore it. */
export function enablementOf({ entries }: Selection, { key, root }: Selectable): Enablement {
  const enabled = entries.get(key)?.enabled;
  if (root.source === "plugin") return "enabled";
  if (enabled === false) return "disabled";
  return root.source === "workspace" && !enabled ? "not-opted-in" : "enabled";
}

/** The master switch and the allowlist. */
export function isSelected(selection: Selection, { name, key, inCode }: Selectable): boolean {
  if (inCode) return selection.mode !== "master-off";
  if (selection.mode === "allowlist")
    return selection.names.has(name) || (selection.byKey && selection.names.has(key));
  return selection.mode === "open";
}

/** The position of the hook's switch. */
export function isOn(selection: Selection, hook: Selectable): boolean {
  return enablementOf(selection, hook) === "enabled" && isSelected(selection, hook);
}
