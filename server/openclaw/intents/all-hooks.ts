import { capitalize } from "@/lib/text";
import { EXTRA_DIRS_KEY, MASTER_KEY } from "../config/keys";
import { extraDirsOf } from "../discovery/discover";
import type { Editor } from "./edit";
import { keepSwitches } from "./keep";
import { refuseMarkers } from "@/server/changes/unmask";

export const editAllHooks: Editor<"all-hooks"> = ({ master, extraDirs }, { draft, before }) => {
  if (extraDirs) {
    for (const dir of extraDirs) refuseMarkers(dir, "An extra folder");
    const load = EXTRA_DIRS_KEY.slice(0, -1);
    draft.assign([
      extraDirs.length > 0 ? { keys: EXTRA_DIRS_KEY, value: extraDirs } : { keys: load, value: undefined },
    ]);
    const remaining = extraDirsOf(draft.config).map(({ dir }) => dir);
    keepSwitches(
      draft,
      before,
      ({ folder: { root } }) => root.source === "extra" && !remaining.includes(root.dir),
    );
  }
  // Last, since moving every switch is what the master switch is for.
  if (master !== undefined) draft.assign([{ keys: MASTER_KEY, value: master }]);

  const steps = [
    master === undefined ? "" : `turn the master switch ${master ? "on" : "off"}`,
    extraDirs ? "change the extra folders" : "",
  ];
  return { title: capitalize(steps.filter(Boolean).join(" and ")), hooks: [] };
};
