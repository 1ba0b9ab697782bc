import { packRecords, type Install } from "../install";

export const recordsOf = ({ config, state }: Install) => new Map(Object.entries(packRecords(config, state)));

/** A record has names only, so a removal notes a hook's `hookKey` in the entry under its name. */
export function notedKey({ selection }: Install, name: string): string | undefined {
  const key = selection.entries.get(name)?.hookKey;
  return typeof key === "string" ? key : undefined;
}

/**
 * The entries that must never be dropped. A record outlives its folder, and only `enabled: false` keeps it from
 * selecting a hook whose files have gone, for which a gateway would refuse every reload.
 */
export function recordedKeys(install: Install): Set<string> {
  const names = [...recordsOf(install).values()].flatMap(({ hooks }) => hooks);
  return new Set(names.flatMap((name) => [name, notedKey(install, name) ?? name]));
}
