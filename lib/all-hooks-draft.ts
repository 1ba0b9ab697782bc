import type { IntentOf } from "./intent";
import type { AllHooksSettings } from "./settings";

/** Only what was edited. It is laid over the stored settings, so a change to the file loses neither side. */
export interface Draft {
  master?: boolean;
  /** By the key of their row. Null removes the row. */
  folders: Record<string, string | null>;
}

export interface FolderRow {
  key: string;
  dir: string;
}

export const NO_EDITS: Draft = { folders: {} };

export function withFolder(draft: Draft, key: string, dir: string | null): Draft {
  return { ...draft, folders: { ...draft.folders, [key]: dir } };
}

export function withNewFolder(draft: Draft): Draft {
  return withFolder(draft, `new ${Object.keys(draft.folders).length}`, "");
}

export function folderRows(stored: string[], draft: Draft): FolderRow[] {
  // A stored row is known by its text, which stays the same when the file gains a row above it.
  const keyed = stored.map((dir, index) => {
    const repeats = stored.slice(0, index).filter((earlier) => earlier === dir).length;
    return [`stored ${repeats} ${dir}`, dir] as const;
  });
  return [...new Map([...keyed, ...Object.entries(draft.folders)])].flatMap(([key, dir]) =>
    dir === null ? [] : { key, dir },
  );
}

const filled = (dirs: string[]) => dirs.map((dir) => dir.trim()).filter(Boolean);

/** Null while the draft asks for nothing that is not so already. */
export function toIntent(stored: AllHooksSettings, draft: Draft): IntentOf<"all-hooks"> | null {
  const dirs = filled(folderRows(stored.extraDirs, draft).map(({ dir }) => dir));
  const master = draft.master === stored.master ? undefined : draft.master;
  const extraDirs = JSON.stringify(dirs) === JSON.stringify(filled(stored.extraDirs)) ? undefined : dirs;
  return master === undefined && !extraDirs ? null : { kind: "all-hooks", master, extraDirs };
}
