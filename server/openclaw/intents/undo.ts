import { isDeepStrictEqual } from "node:util";
import type { ChangeRecord } from "@/server/changes/record";
import { revert } from "@/server/changes/revert";
import { changeToUndo, earlierText } from "@/server/changes/undo";
import { ENTRIES_KEY, HOOK_SETTINGS_KEYS } from "../config/keys";
import { receiptFile } from "../recorder/places";
import { uninstallRecorder } from "../recorder/uninstall";
import type { Selectable } from "../selection";
import type { Survey, SurveyedHook } from "../survey";
import type { Editor } from "./edit";
import { refuseIfTurnedOnSince, removedHooks, stoppedByDeletion, undoFolders } from "./folders";
import { formatOf } from "./formats";
import { keepSwitches } from "./keep";

const movedBy = ({ wasOn }: ChangeRecord, { id }: SurveyedHook) => Object.hasOwn(wasOn, id);

/** An `enabled` that the change wrote only to hold another hook still. Later changes may lean on it. */
function isPin(keys: (string | number)[], change: ChangeRecord, { hooks }: Survey): boolean {
  const [key] = keys.slice(ENTRIES_KEY.length);
  if (!isDeepStrictEqual(keys, [...ENTRIES_KEY, key, "enabled"]) || change.hooks.includes(String(key)))
    return false;
  return !hooks.some(
    (hook) => (hook.folder.key === key || hook.folder.name === key) && movedBy(change, hook),
  );
}

/** An edit from outside may have changed anything. Only this much of it is Hookscope's to take back. */
function isHookSetting(keys: (string | number)[]): boolean {
  return HOOK_SETTINGS_KEYS.some((section) => section.every((key, index) => (keys[index] ?? key) === key));
}

export const editUndo: Editor<"undo"> = ({ change: id }, { draft, before, history }) => {
  const records = history.all();
  const { change, title } = changeToUndo(records, id);
  const { beyondUndo } = change;

  const { config, paths } = before.install;
  // Later updates and choices are part of the recorder, and no half of it may be left behind.
  const installedRecorder = change.edits.some((it) => it.path === receiptFile(paths) && it.before === null);
  if (installedRecorder && change.edits.some(({ path, after }) => draft.read(path) !== after)) {
    return { ...uninstallRecorder(draft, before.install), title, undoes: id };
  }

  undoFolders(draft, before, change);
  const files = change.edits.filter(({ folder }) => !folder);
  // Backwards, so that a file is there for as long as the config names it.
  const exact = files.toReversed().map((edit) => {
    const { path: file } = edit;
    const current = draft.read(file);
    const mount = config.mounts.get(file)?.[0];
    if (change.source === "outside") {
      const keep = (keys: string[]) => !isHookSetting([...(mount ?? []), ...keys]);
      draft.write(
        file,
        revert({ ...edit, before: edit.before ?? "{}\n", file, format: "json5", current, keep }),
      );
      return current === edit.after;
    }
    const earlier = earlierText(records, change, edit, current);
    const keep = (keys: string[]) => mount !== undefined && isPin([...mount, ...keys], change, before);
    draft.write(
      file,
      earlier ? earlier.text : revert({ ...edit, file, format: formatOf(file), current, keep }),
    );
    return earlier !== null;
  });
  // Back at bytes that it once had, the config needs no repair, and the review names whatever moves.
  // But the same bytes select other hooks once a pack is on record.
  if (exact.includes(false) || beyondUndo) {
    const switched = before.hooks.filter((hook) => change.hooks.includes(hook.id) && movedBy(change, hook));
    const back = new Map<Selectable, boolean>(
      switched.map(({ id, folder }) => [folder, change.wasOn[id] === true]),
    );
    for (const hook of stoppedByDeletion(change)) back.set(hook, true);
    const removed = removedHooks(before, draft.edits());
    keepSwitches(draft, before, (hook) => movedBy(change, hook) || removed.includes(hook), back);
  }
  refuseIfTurnedOnSince(draft, before, change);
  return { title, hooks: change.hooks, undoes: id, warnings: beyondUndo ? [beyondUndo] : [] };
};
