import { refuse } from "@/server/errors";
import { code, counted } from "@/server/wording";
import { selectionInput } from "../install";
import { reloadFault, whyLocked } from "../obstacles";
import type { Selectable } from "../selection";
import { findHook, type Survey } from "../survey";
import type { Editor } from "./edit";
import { afterFlips, planFlips, type Flip } from "./flips";
import { bystanders, writeFlips } from "./keep";

function switchable(before: Survey, id: string, on: boolean): Selectable & { id: string } {
  // The entry of a deleted hook can hold up every reload, so it can be turned off like any other.
  const isOrphan =
    !on &&
    before.install.selection.entries.has(id) &&
    !before.hooks.some((it) => it.id === id || it.folder.key === id);
  if (isOrphan) return { id, name: id, key: id, root: { source: "managed" } };

  const hook = findHook(before, id);
  const name = code(hook.folder.name);
  const locked = whyLocked(hook, before.install);
  if (locked) {
    const cause = hook.standing.is === "found" ? "" : (hook.problems[0]?.message ?? "");
    refuse(`${name} cannot be switched. ${locked} ${cause}`.trim());
  }
  if (on && hook.breaksReload) {
    refuse(
      `${name} cannot be turned on, because it would make the gateway reject every later reload. ${reloadFault(hook)?.message ?? ""}`,
    );
  }
  return { ...hook.folder, id: hook.id };
}

export const editSwitches: Editor<"switch"> = ({ ids, on }, { draft, before }) => {
  const targets = [...new Set(ids)].map((id) => switchable(before, id, on));
  const hooks = targets.map(({ id }) => id);
  const others = bystanders(before, ({ id }) => hooks.includes(id));

  let input = selectionInput(before.install.config, before.install.state);
  const flips: Flip[] = [];
  for (const [index, target] of targets.entries()) {
    const planned = planFlips(input, target, [...others, ...targets.slice(0, index)], on);
    if (!planned)
      refuse(
        `No setting turns ${code(target.name)} off, since an installed pack selects it. Disable its plugin instead.`,
      );
    flips.push(...planned);
    input = afterFlips(input, planned);
  }
  writeFlips(draft, flips);

  const subject = targets.length === 1 ? code(targets[0]?.name ?? "") : counted(targets.length, "hook");
  return { title: `Turn ${subject} ${on ? "on" : "off"}`, hooks };
};
