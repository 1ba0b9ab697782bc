import type { ChangeRecord } from "@/server/changes/record";
import { conflict } from "@/server/changes/revert/reversal";
import { allStillParked, parseParked } from "../parked";
import type { Draft } from "./draft";
import type { HookRef } from "./hook-ref";
import { hooksBeyond, hooksIn, isSameHook, isSettingsFile, type HookSpec } from "./hooks-in";

/** A hook with where it was: in its file, or parked from it under an id. */
type Whereabouts = HookSpec & { file: string; parkedAs?: string };

function whereaboutsOf({ edits }: ChangeRecord, side: "before" | "after", draft: Draft): Whereabouts[] {
  const textOf = (file: string) =>
    (edits.find(({ path }) => path === file) ?? { [side]: draft.read(file) })[side] ?? null;
  return edits.flatMap((edit): Whereabouts[] => {
    if (isSettingsFile(edit.path)) return hooksIn(edit[side]).map((hook) => ({ ...hook, file: edit.path }));
    const parked = edit.path === draft.storeFile ? (parseParked(edit[side])?.hooks ?? []) : [];
    return allStillParked(parked, textOf).map((hook) => ({ ...hook, parkedAs: hook.id }));
  });
}

/** Those of `list` that `others` does not have in the same place. */
function beyond(list: Whereabouts[], others: Whereabouts[]): Whereabouts[] {
  const placeOf = ({ file, parkedAs }: Whereabouts) => JSON.stringify([file, parkedAs]);
  const at = (hooks: Whereabouts[], place: string) => hooks.filter((hook) => placeOf(hook) === place);
  return [...new Set(list.map(placeOf))].flatMap((place) => hooksBeyond(at(list, place), at(others, place)));
}

const isLike = (a: Whereabouts) => (b: Whereabouts) => a.file === b.file && isSameHook(a, b);

/** Where a hook is now. It may have been switched since. */
function find(hook: Whereabouts, draft: Draft): HookRef | undefined {
  const placed = hooksIn(draft.read(hook.file)).findLast((it) => isSameHook(it, hook));
  const live = placed && { ...hook, id: hook.event, jsonPath: placed.path, parked: false };
  if (live && !hook.parkedAs) return live;
  const copies = draft.parked().filter(isLike(hook));
  const parked = copies.find(({ id }) => id === hook.parkedAs) ?? copies[0];
  return parked ? { ...parked, jsonPath: [], parked: true } : live;
}

function takeFrom(list: Whereabouts[], matches: (hook: Whereabouts) => boolean): Whereabouts | undefined {
  const index = list.findIndex(matches);
  return index < 0 ? undefined : list.splice(index, 1)[0];
}

/** Hook by hook, since later changes may have moved, switched or regrouped whatever stood around them. */
export function undoHooks(change: ChangeRecord, draft: Draft): void {
  const [before, after] = [whereaboutsOf(change, "before", draft), whereaboutsOf(change, "after", draft)];
  const [gone, come] = [beyond(before, after), beyond(after, before)];
  const expected = (hook: Whereabouts) => {
    const found = find(hook, draft);
    if (found) return found;
    throw conflict(`A ${hook.event} hook of ${hook.file} has been edited or removed`);
  };

  const unswitched = gone.filter((was) => {
    const is = takeFrom(come, isLike(was));
    const now = is && expected(is);
    if (now?.parked && !was.parkedAs) draft.unpark([now]);
    if (now && !now.parked && was.parkedAs) draft.park([{ ...now, id: was.parkedAs }]);
    return !is;
  });

  for (const was of unswitched) {
    const hasReturned = before.filter(isLike(was)).length === 1 && find(was, draft);
    if (hasReturned) continue;
    const isOnlyEdit = change.source !== "outside" && gone.length === 1;
    const is = takeFrom(
      come,
      ({ file, event, parkedAs }) =>
        !parkedAs === !was.parkedAs && (isOnlyEdit || (file === was.file && event === was.event)),
    );
    if (is) draft.patchHook(expected(is), was);
    else if (was.parkedAs) draft.addParked({ ...was, id: was.parkedAs });
    else draft.addHook(was.file, was);
  }
  for (const hook of come) draft.removeHook(expected(hook));
}
