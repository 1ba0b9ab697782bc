import path from "node:path";
import { setValue } from "@/server/changes/json5/edit";
import { Failure, refuse } from "@/server/errors";
import { code, codeList } from "@/server/wording";
import { writtenValue } from "../config/assign";
import { entryKey } from "../config/keys";
import { isEditable } from "../discovery/folder";
import { setManifestList } from "../hook-md/edit";
import { findHook, type Survey, type SurveyedHook } from "../survey";
import type { Draft } from "./draft";
import type { Edited, Editor } from "./edit";
import { keepSwitches } from "./keep";

function editableHook(before: Survey, id: string): SurveyedHook {
  const hook = findHook(before, id);
  if (isEditable(hook.folder)) return hook;
  refuse(
    `${code(hook.folder.name)} comes with OpenClaw or a plugin, or is not found, so its files are left alone.`,
  );
}

function editManifest(
  draft: Draft,
  { id, folder }: SurveyedHook,
  key: "events" | "os",
  values: string[],
): Edited {
  draft.write(folder.manifestFile, setManifestList(draft.read(folder.manifestFile) ?? "", key, values));
  return {
    title: `Set the ${key === "os" ? "systems" : key} of ${code(folder.name)} to ${codeList(values)}`,
    hooks: [id],
  };
}

export const editEvents: Editor<"events"> = ({ id, events }, { draft, before }) =>
  editManifest(draft, editableHook(before, id), "events", events);

export const editOs: Editor<"os"> = ({ id, os }, { draft, before }) =>
  editManifest(draft, editableHook(before, id), "os", os);

export const editModuleType: Editor<"module-type"> = ({ id }, { draft, before }) => {
  const { folder, handler } = editableHook(before, id);
  if (!handler?.wantedType || !folder.handlerFile)
    refuse(`The module type of ${code(folder.name)} needs no change.`);
  const file = path.join(path.dirname(folder.handlerFile), "package.json");
  draft.write(file, setValue(draft.read(file) ?? "{\n}\n", ["type"], handler.wantedType));
  return { title: `Set the module type of ${code(folder.name)} to ${code(handler.wantedType)}`, hooks: [id] };
};

export const editEntry: Editor<"move-entry"> = ({ from, to }, { draft, before }) => {
  if (writtenValue(draft.config, entryKey(from)) === undefined)
    throw new Failure("not-found", `There is no entry named ${code(from)}.`);
  if (to !== undefined && writtenValue(draft.config, entryKey(to)) !== undefined) {
    refuse(`There is an entry named ${code(to)} already. Move the settings into it by hand.`);
  }
  if (to === undefined) draft.assign([{ keys: entryKey(from), value: undefined }]);
  else draft.rename(entryKey(from), to);

  const heirs = before.hooks.filter(({ folder }) => folder.key === to);
  keepSwitches(draft, before, (hook) => heirs.includes(hook));
  const title =
    to === undefined ? `Drop the entry ${code(from)}` : `Rename the entry ${code(from)} to ${code(to)}`;
  return { title, hooks: [from, ...heirs.map(({ id }) => id)] };
};
