import { itemsOf } from "@/server/changes/snapshot";
import { refuse } from "@/server/errors";
import { showPath } from "@/server/host";
import { code } from "@/server/wording";
import { whyKept } from "../authoring/removable";
import { entryKey } from "../config/keys";
import { recordedKeys } from "../packs/records";
import { isOn, select } from "../selection";
import { findHook, type Survey, type SurveyedHook } from "../survey";
import type { Draft } from "./draft";
import type { Editor } from "./edit";
import { heldSelection, keepSwitches, writeFlips } from "./keep";

/**
 * A gateway remembers each hook that it has found, and rejects any reload that selects one whose files are
 * gone. It forgets a hook only when that hook's entry is dropped. One that never had an entry must be off.
 */
function release(draft: Draft, before: Survey, hook: SurveyedHook): string[] {
  const { folder } = hook;
  const { selection, config, state } = before.install;
  const others = before.hooks.filter((other) => other !== hook && !other.folder.skip);
  const isShared = (key: string) => others.some(({ folder }) => folder.name === key || folder.key === key);
  const keys = [...new Set([folder.key, folder.name])];
  if (keys.some(isShared)) return ["Its switch and settings stay, since another hook goes by the same name."];

  const entries = keys.filter((key) => selection.entries.has(key));
  const isExempt = (other: SurveyedHook) => other === hook;
  const recorded = recordedKeys(before.install);
  if (keys.some((key) => recorded.has(key))) {
    draft.assign(keys.map((key) => ({ keys: entryKey(key), value: { enabled: false } })));
    keepSwitches(draft, before, isExempt);
    return [
      "Its settings go too. It keeps `enabled: false`, since OpenClaw's record of a pack selects this name.",
    ];
  }
  if (entries.length > 0) {
    draft.assign(entries.map((key) => ({ keys: entryKey(key), value: undefined })));
    keepSwitches(draft, before, isExempt);
    return ["Its entry goes too, with its settings."];
  }
  if (!isOn(select(heldSelection(config, state)), folder)) return [];
  writeFlips(draft, [{ entry: folder.key, enabled: false }]);
  keepSwitches(draft, before, isExempt);
  return [
    "It gets `enabled: false`, or a running gateway would look for it at every reload and reject them all. Once that is applied, the entry can be dropped.",
  ];
}

export const editDeleteHook: Editor<"delete-hook"> = ({ id }, { draft, before }) => {
  const hook = findHook(before, id);
  const { name, dir } = hook.folder;
  const kept = whyKept(hook.folder, before.install);
  if (kept) refuse(`${code(name)} cannot be deleted. ${kept}`);

  const where = showPath(before.install.host, dir);
  if (itemsOf(draft.readFolder(dir)).some((item) => item.kind === "folder" && (item.mode & 0o200) === 0))
    refuse(`${where} is read-only, or has a folder that is. To allow this, run \`chmod -R u+w\` on it.`);
  draft.writeFolder(dir, null);

  const heirs = hook.standing.is === "found" ? hook.standing.hides : [];
  return {
    title: `Delete ${code(name)}`,
    hooks: [hook.id],
    notes: [
      `All of ${where} goes. Undo brings it back.`,
      ...heirs.slice(-1).map(({ root }) => `The ${root.source} hook of this name takes its place.`),
      ...release(draft, before, hook),
    ],
  };
};
