import { createSerializer, parseAsInteger } from "nuqs/server";
import type { ChangePage } from "@/lib/change";

/** Changes are numbered from 1. */
export const NONE_OPEN = 0;

export const changesParams = {
  /** The change whose diff is open. Without it, the newest is. */
  change: parseAsInteger,
};

const serialize = createSerializer(changesParams);

export const changeUrl = (change: number) => serialize("/changes", { change });

export const PAGING = { getNextPageParam: (page: ChangePage) => page.nextCursor };
