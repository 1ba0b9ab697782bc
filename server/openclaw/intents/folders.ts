import { basename, join } from "node:path";
import type { ChangeRecord } from "@/server/changes/record";
import { textsIn } from "@/server/changes/snapshot";
import type { FileEdit } from "@/server/changes/write";
import { Failure } from "@/server/errors";
import { isInside } from "@/server/files";
import { showPath } from "@/server/host";
import { code } from "@/server/wording";
import { readManifest } from "../hook-md/manifest";
import { selectionInput } from "../install";
import { isOn, select, type Selectable } from "../selection";
import type { Survey, SurveyedHook } from "../survey";
import type { Draft } from "./draft";

/** The gateway's hooks whose folders these edits remove. */
export function removedHooks({ gatewayHooks }: Survey, edits: FileEdit[]): SurveyedHook[] {
  const removed = edits.filter(({ folder, after }) => folder && after === null);
  return gatewayHooks.filter(({ folder }) => removed.some(({ path }) => isInside(path, folder.dir)));
}

/** Those that are still selected without their files. A gateway that knows of one rejects every reload. */
export function strandedHooks(before: Survey, after: Survey, edits: FileEdit[]): SurveyedHook[] {
  if (!after.install.rules.reloadsHooks) return [];
  const hasEntry = ({ install }: Survey, { folder }: SurveyedHook) =>
    [folder.key, folder.name].some((key) => install.selection.entries.has(key));
  return removedHooks(before, edits).filter(
    (hook) =>
      isOn(after.install.selection, hook.folder) && (hasEntry(after, hook) || !hasEntry(before, hook)),
  );
}

/** A folder comes and goes whole, so it is taken back only while it is as the change left it. */
export function undoFolders(draft: Draft, { install }: Survey, change: ChangeRecord): void {
  for (const { path, before, after } of change.edits.filter(({ folder }) => folder)) {
    const current = draft.readFolder(path);
    if (current !== before && current !== after) {
      const cause =
        after === null
          ? "has been created again. Move it away first"
          : "has been edited since. Undo those edits first, or delete the hook";
      throw new Failure("conflict", `${showPath(install.host, path)} ${cause}.`);
    }
    draft.writeFolder(path, before);
  }
}

/** The hooks that stopped when a change deleted their folders. */
export function stoppedByDeletion({ edits, stops }: ChangeRecord): Selectable[] {
  return edits
    .filter(({ folder, after }) => folder && after === null)
    .map(({ path: dir, before }): Selectable => {
      const { name = basename(dir), hookKey } = readManifest(
        textsIn(dir, before).get(join(dir, "HOOK.md")) ?? "",
      );
      return { name, key: hookKey ?? name, root: { source: "managed" } };
    })
    .filter(({ name }) => stops.includes(name));
}

/** A later switch is not this undo's to take back, and with no files behind it would block every reload. */
export function refuseIfTurnedOnSince(draft: Draft, before: Survey, change: ChangeRecord): void {
  const selection = select(selectionInput(draft.config, before.install.state));
  const hook = removedHooks(before, draft.edits()).find(
    ({ folder, standing, entry, on }) =>
      on &&
      entry !== undefined &&
      isOn(selection, folder) &&
      selection.entries.has(folder.key) &&
      standing.is === "found" &&
      standing.hides.length === 0 &&
      !change.starts.includes(folder.name),
  );
  if (!hook) return;
  throw new Failure(
    "conflict",
    `${code(hook.folder.name)} has been turned on since. Turn it off first, or delete it.`,
  );
}
