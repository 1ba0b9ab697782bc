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
  const before = select(input);
  if (isOn(before, target) === on) return [];
  if (input.master === false) {
    // Whoever turned everything off keeps their entries as they wrote them, and is asked about the rest.
    const master = { entry: null, enabled: true };
    const isNamed = input.entries.get(target.key)?.enabled === true;
    return isNamed ? [master] : [master, { entry: target.key, enabled: true }];
  }

  const wanted = new Map([[target, on], ...others.map((hook) => [hook, isOn(before, hook)] as const)]);
  const strays = (flips: Flip[]) => {
    const selection = select(afterFlips(input, flips));
    return new Set(
      [...wanted].filter(([hook, state]) => isOn(selection, hook) !== state).map(([hook]) => hook),
    );
  };
  const waysToMove = ({ key, name }: Selectable, enabled: boolean): Flip[][] => {
    const [byKey, byName] = [
      { entry: key, enabled },
      { entry: name, enabled },
    ];
    return key === name ? [[byKey]] : [[byKey], [byName], [byKey, byName]];
  };

  function repaired(start: Flip[]) {
    let [flips, astray] = [start, strays(start)];
    for (const hook of others) {
      for (const way of waysToMove(hook, isOn(before, hook))) {
        if (!astray.has(hook)) break;
        const remaining = strays([...flips, ...way]);
        const onlyHelps = !remaining.has(hook) && [...remaining].every((other) => astray.has(other));
        if (onlyHelps) [flips, astray] = [[...flips, ...way], remaining];
      }
    }
    return { flips, astray };
  }

  const [best] = waysToMove(target, on)
    .map(repaired)
    .filter(({ astray }) => !astray.has(target))
    .sort((a, b) => a.astray.size - b.astray.size);
  return best?.flips ?? null;
}
