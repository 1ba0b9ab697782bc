import { isStrictJson, toStrictJson } from "@/server/changes/json5/strict";
import { readPermissions } from "@/server/changes/permissions";
import type { ChangeRecord } from "@/server/changes/record";
import { revert } from "@/server/changes/revert";
import { conflict } from "@/server/changes/revert/reversal";
import { changeToUndo, earlierText } from "@/server/changes/undo";
import type { FileEdit } from "@/server/changes/write";
import type { Draft } from "./draft";
import type { Editor } from "./edit";
import { HOOK_SETTINGS, isSettingsFile } from "./hooks-in";
import { differsOnlyBy, haveSameOtherKeys, hooksDifferBy } from "./settings-text";
import { undoHooks } from "./undo-hooks";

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
