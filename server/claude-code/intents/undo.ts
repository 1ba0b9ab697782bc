import { isStrictJson, toStrictJson } from "@/server/changes/json5/strict";
import { readPermissions } from "@/server/changes/permissions";
import type { ChangeRecord } from "@/server/changes/record";
import { revert } from "@/server/changes/revert";
import { conflict } from "@/server/changes/revert/reversal";
import { changeToUndo, earlierText } from "@/server/changes/undo";
import type { FileEdit } from "@/server/changes/write";
import { parseParked, stillParked, type ParkedHook } from "../parked";
import type { Draft } from "./draft";
import type { Editor } from "./edit";
import { HOOK_SETTINGS, hooksBeyond, hooksIn, isSameHook, isSettingsFile, type HookSpec } from "./hooks-in";
import { differsOnlyBy, haveSameOtherKeys, hooksDifferBy } from "./settings-text";

/** A hook with where it was: in its file, or parked from it under an id. */
type Whereabouts = HookSpec & { file: string; parkedAs?: string };

function whereaboutsOf({ edits }: ChangeRecord, side: "before" | "after", draft: Draft): Whereabouts[] {
  const textOf = (file: string) =>
    (edits.find(({ path }) => path === file) ?? { [side]: draft.read(file) })[side] ?? null;
  return edits.flatMap((edit): Whereabouts[] => {
    if (isSettingsFile(edit.path)) return hooksIn(edit[side]).map((hook) => ({ ...hook, file: edit.path }));
    const parked = edit.path === draft.storeFile ? (parseParked(edit[side])?.hooks ?? []) : [];
    return [...new Set(parked.map(({ file }) => file))]
      .flatMap((file) =>
        stillParked(
          parked.filter((hook) => hook.file === file),
          textOf(file),
        ),
      )
      .map((hook) => ({ ...hook, parkedAs: hook.id }));
  });
}

/** Those of `list` that `others` does not have in the same place. */
function beyond(list: Whereabouts[], others: Whereabouts[]): Whereabouts[] {
  const placeOf = ({ file, parkedAs }: Whereabouts) => JSON.stringify([file, parkedAs]);
  const at = (hooks: Whereabouts[], place: string) => hooks.filter((hook) => placeOf(hook) === place);
  return [...new Set(list.map(placeOf))].flatMap((place) => hooksBeyond(at(list, place), at(others, place)));
}

/** Hook by hook, since later changes may have moved, switched or regrouped whatever stood around them. */
function undoHooks(change: ChangeRecord, draft: Draft): void {
  const [before, after] = [whereaboutsOf(change, "before", draft), whereaboutsOf(change, "after", draft)];
  const [gone, come] = [beyond(before, after), beyond(after, before)];
  const isAt = (a: Whereabouts) => (b: Whereabouts | ParkedHook) => a.file === b.file && isSameHook(a, b);
  const live = (hook: Whereabouts) => {
    const found = hooksIn(draft.read(hook.file)).findLast((it) => isSameHook(it, hook));
    return found && { ...hook, id: hook.parkedAs ?? hook.event, jsonPath: found.path, parked: false };
  };
  const parked = (hook: Whereabouts) => {
    const all = draft.parked().filter(isAt(hook));
    const found = all.find(({ id }) => id === hook.parkedAs) ?? all[0];
    return found && { ...found, jsonPath: [], parked: true };
  };
  const edited = ({ event, file }: Whereabouts) =>
    conflict(`A ${event} hook of ${file} has been edited or removed`);

  const switched = new Set<Whereabouts>();
  for (const was of gone) {
    const is = come.find((it) => !switched.has(it) && isAt(was)(it));
    if (!is) {
      const isBack = !before.some((it) => it !== was && isAt(was)(it)) && (live(was) ?? parked(was));
      if (isBack) continue;
      if (was.parkedAs) draft.addParked({ ...was, id: was.parkedAs });
      else draft.addHook(was.file, was);
      continue;
    }
    switched.add(is);
    const now = is.parkedAs ? parked(is) : live(was);
    if (now?.parked) draft.unpark([now]);
    else if (now) draft.park([now]);
    else if (!live(was) && !parked(was)) throw edited(was);
  }
  for (const hook of come.filter((it) => !switched.has(it))) {
    const now = hook.parkedAs ? (parked(hook) ?? live(hook)) : (live(hook) ?? parked(hook));
    if (!now) throw edited(hook);
    draft.removeHook(now);
  }
}

/** All else in a settings file. Of a change from outside, only the settings that bear on hooks are taken back. */
function undoKeys(change: ChangeRecord, edit: FileEdit, draft: Draft): void {
  const isOutside = change.source === "outside";
  const sameHooks = hooksDifferBy([edit.before, edit.after], {});
  const keep = ([key = "", ...rest]: string[]) =>
    key === "hooks" ? rest.length <= 1 && !sameHooks : isOutside && !HOOK_SETTINGS.includes(key);
  const current = draft.read(edit.path);
  if (current === null || (!sameHooks && haveSameOtherKeys([edit.before, edit.after]))) return;
  const sides = { before: edit.before ?? "{}\n", after: edit.after ?? "{}\n" };
  const text = revert({ ...sides, file: edit.path, format: "json5", current, keep });
  draft.write(edit.path, text && isStrictJson(current) && !isStrictJson(text) ? toStrictJson(text) : text);
}

export const editUndo: Editor<"undo"> = ({ change: id }, { draft, history }) => {
  const records = history.all();
  const { change, title } = changeToUndo(records, id);
  for (const { path, before, after } of change.edits.filter(({ permissions }) => permissions)) {
    if (before === null || ![before, after].includes(readPermissions(path)))
      throw conflict(`The mode of ${path} has changed`);
    draft.setPermissions(path, before);
  }

  // Backwards, so that a script is there for as long as a hook names it.
  const files = change.edits.filter(({ permissions }) => !permissions).toReversed();
  const earlier = files.map((edit) => ({
    edit,
    exact: earlierText(records, change, edit, draft.read(edit.path)),
  }));
  const holdsHooks = ({ path }: FileEdit) => isSettingsFile(path) || path === draft.storeFile;
  const isOnlyHooks = ({ before, after }: FileEdit) =>
    change.source !== "outside" || haveSameOtherKeys([before, after]);
  const isExact = earlier.every(({ edit, exact }) => !holdsHooks(edit) || (exact && isOnlyHooks(edit)));

  if (!isExact) undoHooks(change, draft);
  for (const { edit, exact } of earlier) {
    const { path: file } = edit;
    if (isExact || !holdsHooks(edit)) {
      const text = exact ? exact.text : revert({ ...edit, file, format: "text", current: draft.read(file) });
      draft.writeFile(file, text, {
        generated: change.diffs.some((diff) => diff.file === file && diff.folded) && !holdsHooks(edit),
      });
    } else if (file !== draft.storeFile) {
      undoKeys(change, edit, draft);
      if (exact && differsOnlyBy([draft.read(file), exact.text], {})) draft.write(file, exact.text);
    }
  }
  return { title, undoes: id };
};
