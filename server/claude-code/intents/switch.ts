import { showPath } from "@/server/host";
import { counted, someOf } from "@/server/wording";
import { isProjectGone } from "../parked";
import type { Editor } from "./edit";
import { ownFiles, ownHook } from "./own";

export const editSwitches: Editor<"switch"> = ({ ids, on }, { draft, before }) => {
  // A damaged store is the likeliest reason for a parked hook not to be found.
  draft.parked();
  const hooks = [...new Set(ids.map((id) => ownHook(before, id)))];
  const moving = hooks.filter(({ parked }) => parked === on);
  if (on) draft.unpark(moving);
  else draft.park(moving);
  const names = hooks.map(({ name }) => name);
  return { title: `Turn ${on ? "on" : "off"} ${someOf(names, "hook")}` };
};

export const editUnparkAll: Editor<"unpark-all"> = (_, { draft, before: { install } }) => {
  const own = ownFiles(install).map((file) => file.path);
  const parked = draft.parked();
  const placed = parked.filter(({ file }) => own.includes(file) || !isProjectGone(file));
  draft.unpark(placed);
  const homeless = new Set(parked.filter((hook) => !placed.includes(hook)).map(({ file }) => file));
  return {
    title: `Put back ${counted(placed.length, "parked hook")}`,
    warnings: [...homeless].map(
      (file) =>
        `The project of ${showPath(install.host, file)} is gone, so its hooks stay in ${showPath(install.host, draft.storeFile)}.`,
    ),
  };
};

export const editDeleteHook: Editor<"delete-hook"> = ({ id }, { draft, before }) => {
  const hook = ownHook(before, id);
  draft.removeHook(hook);
  return { title: `Delete \`${hook.name}\`` };
};
