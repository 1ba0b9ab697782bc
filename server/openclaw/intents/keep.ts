import { entryKey, MASTER_KEY } from "../config/keys";
import type { Config } from "../config/read";
import { selectionInput } from "../install";
import type { Selectable, SelectionInput } from "../selection";
import type { MachineState } from "../state-db";
import type { Survey, SurveyedHook } from "../survey";
import type { Draft } from "./draft";
import { planFlips, positionsOf, repair, type Flip, type Wanted } from "./flips";

/** The hooks whose switches must stay where they are. Bundled ones count even if the package was not found. */
export function bystanders(
  { install, hooks }: Survey,
  isExempt: (hook: SurveyedHook) => boolean,
): Selectable[] {
  const unseen = install.release.bundledHooksDir ? [] : install.rules.bundledHooks;
  return [
    ...hooks
      .filter((hook) => (hook.standing.is === "found" || hook.listed) && !isExempt(hook))
      .map(({ folder }) => folder),
    ...unseen
      .filter((name) => !hooks.some(({ folder }) => folder.name === name))
      .map((name) => ({ name, key: name, root: { source: "bundled" as const } })),
  ];
}

/** With the master switch off, what counts is what it will bring back when it is on again. */
export function heldSelection(config: Config, state: MachineState): SelectionInput {
  const input = selectionInput(config, state);
  return input.master === false ? { ...input, master: true } : input;
}

export function writeFlips(draft: Draft, flips: Flip[]): void {
  draft.assign(
    flips.map(({ entry, enabled }) => ({
      keys: entry === null ? MASTER_KEY : entryKey(entry, "enabled"),
      value: enabled,
    })),
  );
}

/**
 * Puts back each switch that the draft has moved, and makes the `moves`. A first entry can stop every hook,
 * and losing the last can start them all.
 */
export function keepSwitches(
  draft: Draft,
  before: Survey,
  isExempt: (hook: SurveyedHook) => boolean = () => false,
  moves: Wanted = new Map(),
): void {
  const { config, state } = before.install;
  const wanted = positionsOf(heldSelection(config, state), bystanders(before, isExempt));
  writeFlips(draft, repair(heldSelection(draft.config, state), new Map([...wanted, ...moves])).flips);
}

/** Gives a hook that the draft adds its switch. The master switch, and every other hook, stay as they are. */
export function setNewSwitch(draft: Draft, before: Survey, hook: Selectable, on: boolean): void {
  const input = heldSelection(before.install.config, before.install.state);
  const others = bystanders(before, ({ folder }) => folder.name === hook.name);
  writeFlips(draft, planFlips(input, hook, others, on) ?? []);
}
