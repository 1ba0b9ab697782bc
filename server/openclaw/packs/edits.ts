import type { IntentOf } from "@/lib/intent";
import { packName } from "@/lib/packs";
import { capitalize } from "@/lib/text";
import { code } from "@/server/wording";
import type { Draft } from "../intents/draft";
import type { Editor } from "../intents/edit";
import { positionsOf, repair } from "../intents/flips";
import { bystanders, heldSelection, keepSwitches, writeFlips } from "../intents/keep";
import { reloadFault } from "../obstacles";
import type { Survey, SurveyedHook } from "../survey";
import { findPack, hooksIn, placeFor } from "./list";

type Named = IntentOf<"pack-hold">["hooks"][number];

export const isNamesake = (a: Named, b: Named) => [a.name, a.key].some((it) => it === b.name || it === b.key);

/** The hooks that a new version brings and takes away. All of a first install's arrive. */
export function turnover(before: Survey, id: string, incoming: Named[]) {
  const own = hooksIn(before, placeFor(before.install, id));
  const present = own.filter(({ standing }) => standing.is !== "skipped");
  const isSame = (a: Named, b: Named) => a.name === b.name && a.key === b.key;
  return {
    others: before.hooks.filter((hook) => !own.includes(hook) && hook.standing.is === "found"),
    arriving: incoming.filter((hook) => !present.some(({ folder }) => isSame(folder, hook))),
    leaving: present.filter(({ folder }) => !incoming.some((hook) => isSame(folder, hook))),
  };
}

export function turn(draft: Draft, keys: string[], enabled: boolean): void {
  writeFlips(
    draft,
    [...new Set(keys)].map((entry) => ({ entry, enabled })),
  );
}

/**
 * Comes before OpenClaw's command. From here on its install record changes nothing, whenever it lands: the
 * pack's new hooks are off, and every other hook is held where it is.
 */
export const editPackHold: Editor<"pack-hold"> = ({ id, hooks }, { draft, before }) => {
  const { others, arriving, leaving } = turnover(before, id, hooks);
  const held = [...arriving, ...leaving.map(({ folder }) => folder)].filter(
    ({ key }) => !others.some(({ on, folder }) => on && folder.key === key),
  );
  turn(
    draft,
    held.map(({ key }) => key),
    false,
  );

  const isLeaving = (hook: SurveyedHook) => leaving.includes(hook);
  keepSwitches(draft, before, isLeaving);
  const { config, state } = before.install;
  const recorded = {
    ...state,
    hookPacks: { ...state.hookPacks, [id]: { hooks: hooks.map(({ name }) => name) } },
  };
  const wanted = positionsOf(heldSelection(config, state), bystanders(before, isLeaving));
  writeFlips(draft, repair(heldSelection(draft.config, recorded), wanted).flips);
  // Those lines count on the record, and must also hold until it is there.
  keepSwitches(draft, before, isLeaving);

  return {
    title: `Make way for the pack ${code(id)}`,
    hooks: [...arriving.map(({ name }) => name), ...leaving.map((hook) => hook.id)],
    beyondUndo:
      draft.edits().length > 0
        ? "While OpenClaw has a record of the pack, the lines that hold hooks where they are stay."
        : undefined,
  };
};

/** Comes after the command: turns on the new hooks that can load, and off any that would block every reload. */
export const editPackSettle: Editor<"pack-settle"> = ({ id, verb, start, replaced }, { draft, before }) => {
  const pack = findPack(before, id);
  const own = hooksIn(before, pack.dir).filter(({ standing }) => standing.is === "found");
  const isShared = ({ folder }: SurveyedHook) =>
    before.hooks.some(
      (it) => !own.includes(it) && it.standing.is === "found" && it.folder.key === folder.key,
    );
  const wanted = own.filter((hook) => hook.on || (start.includes(hook.folder.key) && !isShared(hook)));
  const broken = wanted.filter((hook) => reloadFault(hook));
  const keysOf = (hooks: SurveyedHook[]) => hooks.map(({ folder }) => folder.key);
  turn(draft, keysOf(wanted.filter((hook) => start.includes(hook.folder.key))), true);
  turn(draft, keysOf(broken), false);
  keepSwitches(draft, before, (hook) => own.includes(hook));

  const files = replaced ? "bring back the files that the pack replaced" : "take back the pack's folder";
  return {
    title: `${capitalize(verb)} the pack ${packName(verb, id, pack.version)}`,
    hooks: own.map((hook) => hook.id),
    warnings: [
      ...broken.map(
        (hook) =>
          `${code(hook.folder.name)} is off, since it would make the gateway refuse every reload: ${reloadFault(hook)?.summary ?? ""}.`,
      ),
      ...(before.install.selection.mode === "master-off"
        ? ["The master switch is off and stays off, so none of its hooks loads."]
        : []),
    ],
    beyondUndo: `Undo moves switches only. It cannot ${files}, nor OpenClaw's record of it. To delete the pack, remove it on the Hook packs page.`,
  };
};
