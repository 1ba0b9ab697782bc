import { NEWEST } from "../releases/rules";
import { isOn, select, type Selectable, type SelectionInput } from "../selection";

/** One `enabled` key to write: an entry's, or with a null `entry` the master switch. */
export interface Flip {
  entry: string | null;
  enabled: boolean;
}

export function afterFlips(input: SelectionInput, flips: Flip[]): SelectionInput {
  const entries = new Map(input.entries);
  let { master } = input;
  for (const { entry, enabled } of flips) {
    if (entry === null) master = enabled;
    else entries.set(entry, { ...entries.get(entry), enabled });
  }
  return { ...input, master, entries };
}

/** By hook, where its switch should be. */
export type Wanted = ReadonlyMap<Selectable, boolean>;

export function positionsOf(input: SelectionInput, hooks: Selectable[]): Map<Selectable, boolean> {
  const selection = select(input);
  return new Map(hooks.map((hook) => [hook, isOn(selection, hook)]));
}

function waysToMove({ key, name }: Selectable, enabled: boolean): Flip[][] {
  const [byKey, byName] = [
    { entry: key, enabled },
    { entry: name, enabled },
  ];
  return key === name ? [[byKey]] : [[byKey], [byName], [byKey, byName]];
}

/** Adds to `start` each flip that brings a hook back to where it is wanted and moves no other away. */
export function repair(input: SelectionInput, wanted: Wanted, start: Flip[] = []) {
  const strays = (flips: Flip[]) => {
    const selection = select(afterFlips(input, flips));
    return new Set([...wanted.keys()].filter((hook) => isOn(selection, hook) !== wanted.get(hook)));
  };
  let [flips, astray] = [start, strays(start)];
  let triedAtOnce = false;
  for (const [hook, on] of wanted) {
    for (const way of waysToMove(hook, on)) {
      if (!astray.has(hook)) break;
      const remaining = strays([...flips, ...way]);
      const onlyHelps = !remaining.has(hook) && [...remaining].every((other) => astray.has(other));
      if (onlyHelps) [flips, astray] = [[...flips, ...way], remaining];
    }
    // Once one flip has settled the mode, the rest usually need only their own keys, and can go in at once.
    if (flips.length > start.length && !triedAtOnce) {
      triedAtOnce = true;
      const all = [
        ...flips,
        ...[...astray].map((it) => ({ entry: it.key, enabled: wanted.get(it) === true })),
      ];
      if (strays(all).size === 0) return { flips: all, astray: new Set<Selectable>() };
    }
  }
  return { flips, astray };
}

/**
 * The keys to write so that `target` ends up on or off while every other hook stays as it is, or null if
 * nothing moves it. Where others must move too, as when two share a key, it moves the fewest.
 */
export function planFlips(
  input: SelectionInput,
  target: Selectable,
  others: Selectable[],
  on: boolean,
): Flip[] | null {
  if (isOn(select(input), target) === on) return [];
  if (input.master === false) {
    // Whoever turned everything off keeps their entries as they wrote them, and is asked about the rest.
    const master = { entry: null, enabled: true };
    const isNamed = input.entries.get(target.key)?.enabled === true;
    const flips = isNamed ? [master] : [master, { entry: target.key, enabled: true }];
    // Where the master switch selects every hook, those that no entry asks for are kept off.
    const asAllowlist = { ...afterFlips(input, flips), rules: NEWEST };
    return repair(input, positionsOf(asAllowlist, [target, ...others]), flips).flips;
  }

  const wanted = positionsOf(input, others).set(target, on);
  const [best] = waysToMove(target, on)
    .map((way) => repair(input, wanted, way))
    .filter(({ astray }) => !astray.has(target))
    .sort((a, b) => a.astray.size - b.astray.size);
  return best?.flips ?? null;
}
