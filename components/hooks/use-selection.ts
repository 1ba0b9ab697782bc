import { useQueryState } from "nuqs";
import { useCallback, useLayoutEffect, useRef, useState } from "react";
import { useStatus } from "@/components/api/client";
import type { Hook } from "@/lib/hook";
import { packSelection, rangeOf, unpackSelection } from "@/lib/hook-selection";
import { modeParams } from "./mode-params";

export type Selection = NonNullable<ReturnType<typeof useSelection>>;

const idsOf = (hooks: Hook[]) => hooks.map(({ id }) => id);
const selectable = (hooks: Hook[]) => idsOf(hooks.filter(({ locked }) => locked === null));

/** Null outside select mode. */
export function useSelection(hooks: Hook[], shown: Hook[]) {
  const [packed, setPacked] = useQueryState("select", modeParams.select);
  const readOnly = useStatus()?.readOnly;

  // Unpacked only when the address changes, so that the selection outlives a hook that comes or goes.
  const unpack = () => ({ packed, ids: unpackSelection(packed ?? "", idsOf(hooks)) });
  const [unpacked, setUnpacked] = useState(unpack);
  if (unpacked.packed !== packed) setUnpacked(unpack());

  const selected = new Set(selectable(hooks).filter((id) => unpacked.ids.has(id)));
  const inSight = selectable(shown);
  const replace = (ids: Iterable<string>) => void setPacked(packSelection(new Set(ids), idsOf(hooks)));

  // `toggle` keeps its identity, or each click would draw every card again.
  const anchor = useRef<string>(null);
  const latest = useRef({ selected, inSight, replace });
  useLayoutEffect(() => {
    latest.current = { selected, inSight, replace };
  });
  const toggle = useCallback((id: string, asRange: boolean) => {
    const { selected, inSight, replace } = latest.current;
    const ids = rangeOf(inSight, asRange ? anchor.current : null, id);
    anchor.current = id;
    replace(selected.has(id) ? [...selected].filter((other) => !ids.includes(other)) : [...selected, ...ids]);
  }, []);

  if (packed === null || readOnly) return null;
  return {
    selected,
    /** How many of them the search or the filter hides. */
    outOfSight: selected.size - inSight.filter((id) => selected.has(id)).length,
    toggle,
    selectShown: () => replace([...selected, ...inSight]),
    clear: () => replace([]),
    end: () => void setPacked(null),
  };
}
