import { memberOf, type JsonObject } from "@/server/changes/json5/values";
import { printPermissions } from "@/server/changes/permissions";
import { refuse } from "@/server/errors";
import { stat } from "@/server/files";
import { showPath } from "@/server/host";
import { counted } from "@/server/wording";
import { findHook } from "../survey";
import type { Editor } from "./edit";
import { specOf } from "./hooks-in";
import { ownHook } from "./own";
import { tracedLike } from "./save-hook";
import { plainHandler, withSecrets } from "./secrets";

const without = (object: JsonObject, keys: string[]) =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

export const editPatchHook: Editor<"patch-hook"> = (intent, { draft, before }) => {
  const { id, event, matcher, set, remove, replace } = intent;
  const hook = ownHook(before, id);
  const handler = { ...without(plainHandler(hook), remove), ...withSecrets(set, {}, before.install) };
  for (const { from, to } of replace) {
    if (typeof handler.command !== "string" || !handler.command.includes(from))
      refuse(`The command of \`${hook.name}\` has changed, so this fix no longer fits it.`);
    handler.command = handler.command.replaceAll(from, () => to);
  }
  draft.patchHook(hook, { event, matcher, handler: tracedLike(hook, handler) });
  return { title: `Fix \`${hook.name}\`` };
};

export const editMoveKey: Editor<"move-key"> = (
  { id, from: [holder, key], to: [home, name] },
  { draft, before },
) => {
  const hook = ownHook(before, id);
  const { handler, group } = specOf(hook);
  const parts = { handler, group };
  const value = memberOf(parts[holder], key);
  if (value === undefined) refuse(`\`${hook.name}\` no longer has \`${key}\`.`);
  parts[holder] = without(parts[holder], [key]);
  parts[home] = { ...parts[home], [name]: value };
  draft.patchHook(hook, parts);
  return { title: `Fix \`${hook.name}\`` };
};

export const editSplitHook: Editor<"split-hook"> = ({ id, filters }, { draft, before }) => {
  const hook = ownHook(before, id);
  if (hook.parked) refuse(`Turn \`${hook.name}\` on first, so that its copies do not run while it is off.`);
  const { event, handler, group } = specOf(hook);
  for (const [index, { matcher, if: rule }] of filters.entries()) {
    const copy = { event, group, matcher, handler: { ...handler, if: rule } };
    if (index === 0) draft.patchHook(hook, copy);
    else draft.addHook(hook.file, copy);
  }
  return { title: `Split \`${hook.name}\` into ${counted(filters.length, "hook")}` };
};

export const editLineEndings: Editor<"unix-line-endings"> = ({ id }, { draft, before }) => {
  const { entry, code } = findHook(before, id);
  const { path } = code.script ?? refuse(`\`${entry.name}\` calls no script that can be read.`);
  draft.writeFile(path, draft.read(path)?.replaceAll("\r\n", "\n") ?? null);
  return {
    title: `Convert ${showPath(before.install.host, path)} to LF`,
    notes: ["Only the line ends change, so no line shows as different."],
  };
};

const MARKS = ["enabled", "disabled"];

export const editParkMarked: Editor<"park-marked"> = ({ id }, { draft, before }) => {
  const hook = ownHook(before, id);
  const { handler, group } = specOf(hook);
  const unmarked = { handler: without(handler, MARKS), group: without(group, MARKS) };
  draft.patchHook(hook, unmarked);
  if (!hook.parked) draft.park([{ ...hook, ...unmarked, dropped: undefined }]);
  return { title: `Turn off \`${hook.name}\`` };
};

export const editMakeExecutable: Editor<"make-executable"> = ({ id }, { draft, before }) => {
  const scripts = new Set(
    findHook(before, id).code.launches.flatMap(({ role, file }) => (role === "program" && file) || []),
  );
  const fixed = [...scripts].flatMap((file) => {
    const stats = stat(file);
    if (!stats?.isFile() || stats.mode & 0o100) return [];
    // For whoever may read it, as `chmod +x` does under the usual umask.
    draft.setPermissions(file, printPermissions(stats.mode | 0o100 | ((stats.mode & 0o044) >> 2)));
    return showPath(before.install.host, file);
  });
  return { title: `Make ${fixed.join(" and ") || "the script"} executable` };
};
