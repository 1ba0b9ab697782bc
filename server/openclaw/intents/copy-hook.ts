import path from "node:path";
import { itemsOf, readSnapshot, snapshotOf } from "@/server/changes/snapshot";
import { refuse } from "@/server/errors";
import { showPath } from "@/server/host";
import { code, codeList, counted } from "@/server/wording";
import { whyTaken } from "../authoring/placement";
import { relocate } from "../authoring/relocate";
import { isCopyable } from "../authoring/removable";
import { realPathOf } from "../handler/disk";
import { findHook, managedDirOf } from "../survey";
import type { Draft } from "./draft";
import type { Editor } from "./edit";
import { setNewSwitch } from "./keep";

/** Drafts a copy of a hook's folder that works from its new place, and says where it may not. */
export function copyFolder(draft: Draft, from: string, to: string): { borrowed: string[]; doubts: string[] } {
  const { items, borrowed, doubtful } = relocate(itemsOf(readSnapshot(realPathOf(from))), from, to);
  draft.writeFolder(to, snapshotOf(items));
  const doubt = `Paths that are worked out at run time in ${codeList(doubtful)} may point elsewhere from the copy.`;
  return { borrowed, doubts: doubtful.length > 0 ? [doubt] : [] };
}

/** The copy keeps the name, since bundled code and OpenClaw itself look a hook's settings up by it. */
export const editCopyHook: Editor<"copy-hook"> = ({ id }, { draft, before }) => {
  const { folder, standing, on } = findHook(before, id);
  const { host, selection } = before.install;
  const name = code(folder.name);
  const owner =
    folder.root.source === "plugin" ? `the plugin ${code(folder.root.pluginId ?? "")}` : "OpenClaw";
  if (folder.inCode) refuse(`${name} is registered in code by ${owner}, so it has no folder to copy.`);
  if (!isCopyable(folder))
    refuse(`Only a hook that OpenClaw finds in itself or a plugin is copied, and ${name} is not one.`);
  if (standing.is === "shadowed")
    refuse(
      `${name} is overridden already, by the hook in ${showPath(host, standing.by.dir)}. Edit that one.`,
    );

  const root = { dir: managedDirOf(before.install), source: "managed" } as const;
  const dir = path.join(root.dir, path.basename(folder.dir));
  const taken = whyTaken(before, dir);
  if (taken) refuse(`${taken} Move it away first.`);

  const { borrowed, doubts } = copyFolder(draft, folder.dir, dir);
  // A plugin's hook ignores `enabled: false`, and its copy would not.
  if (selection.mode !== "master-off") setNewSwitch(draft, before, { ...folder, root }, on);

  const upgrade =
    folder.root.source === "bundled"
      ? "Their names are hashed, so expect an upgrade of OpenClaw to change them. The copy then fails to load, and blocks the gateway's reloads while it is on: delete it and copy again."
      : "If the plugin is updated, moved or removed, the copy may fail to load, and block the gateway's reloads while it is on.";
  return {
    title: `Copy ${name} to customise it`,
    hooks: [id],
    warnings: [
      ...(borrowed.length > 0
        ? [`The copy imports ${counted(borrowed.length, "file")} from ${owner} by full path. ${upgrade}`]
        : []),
      ...doubts,
    ],
    notes: [
      `The copy overrides the original, and takes over its switch and settings. Later fixes in ${owner} do not reach it. Deleting it brings the original back.`,
    ],
  };
};
