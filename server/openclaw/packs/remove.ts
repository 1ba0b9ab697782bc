import type { Json } from "@/lib/settings";
import { Failure, refuse } from "@/server/errors";
import { showPath } from "@/server/host";
import { code, codeList } from "@/server/wording";
import { entryKey } from "../config/keys";
import type { Draft } from "../intents/draft";
import type { Editor } from "../intents/edit";
import { keepSwitches } from "../intents/keep";
import { turn } from "./edits";
import { findPack, hooksIn } from "./list";
import { notedKey } from "./records";

/** Answers whether all of it is kept for an undo. Dependencies alone can be too much for that. */
function deleteFolder(draft: Draft, dir: string): boolean {
  try {
    draft.writeFolder(dir, null);
    return true;
  } catch (error) {
    if (!(error instanceof Failure && error.code === "refused")) throw error;
    draft.writeFolder(dir, null, "node_modules");
    return false;
  }
}

/**
 * OpenClaw's record goes on selecting the pack's names, and a gateway rejects every reload that selects a hook
 * whose files have gone. So each entry is emptied to `enabled: false`, and not dropped.
 */
export const editPackRemoval: Editor<"pack-remove"> = ({ id }, { draft, before }) => {
  const { dir, state, hooks, kept } = findPack(before, id);
  if (kept) refuse(kept);
  const isWhole = state !== "installed" || deleteFolder(draft, dir);

  const own = state === "installed" ? hooksIn(before, dir) : [];
  const others = before.hooks.filter((hook) => !own.includes(hook) && !hook.folder.skip);
  const holders = (key: string) => others.filter(({ folder }) => folder.key === key || folder.name === key);
  const recorded = hooks.map(({ name }) => name);
  const present = own.filter(({ standing }) => standing.is !== "skipped");
  const keys = [...new Set([...recorded, ...present.map(({ folder }) => folder.key)])];
  const free = keys.filter((key) => holders(key).every(({ standing }) => standing.is === "shadowed"));
  const unshared = free.filter((key) => holders(key).length === 0);
  function emptied(name: string): Json {
    const hookKey =
      present.find(({ folder }) => folder.name === name)?.folder.key ?? notedKey(before.install, name);
    return hookKey && hookKey !== name ? { enabled: false, hookKey } : { enabled: false };
  }
  draft.assign(unshared.map((key) => ({ keys: entryKey(key), value: emptied(key) })));
  turn(draft, free, false);
  keepSwitches(draft, before, (hook) => own.includes(hook));

  const unveiled = free.filter((key) => !unshared.includes(key));
  return {
    title: `Remove the pack ${code(id)}`,
    hooks: own.length > 0 ? present.map((hook) => hook.id) : recorded,
    warnings: isWhole
      ? []
      : [
          "Its `node_modules` is too large to keep, so Undo brings the pack back without it. Install it again instead.",
        ],
    notes: [
      ...(state === "installed"
        ? [`All of ${showPath(before.install.host, dir)} goes, and its hooks' settings.`]
        : []),
      "OpenClaw cannot forget a pack: its record stays, and goes on selecting these names. Each keeps `enabled: false`, or a running gateway would look for it and refuse every reload.",
      ...(unveiled.length > 0
        ? [`The ${codeList(unveiled)} that it shadowed stays off until you turn it on.`]
        : []),
    ],
  };
};
