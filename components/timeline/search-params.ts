import { createLoader, parseAsBoolean, parseAsInteger, parseAsString } from "nuqs/server";
import type { TimelineFilter, TimelinePage } from "@/lib/timeline";

export const MAX_SEARCH_LENGTH = 200;

export const timelineParams = {
  q: parseAsString.withDefault(""),
  errors: parseAsBoolean.withDefault(false),
  /** The selected row. */
  id: parseAsInteger,
};

export const loadTimelineParams = createLoader(timelineParams);

export function toFilter(search: string, errorsOnly: boolean): TimelineFilter {
  return { search: search.trim().slice(0, MAX_SEARCH_LENGTH) || undefined, errorsOnly };
}

export const PAGING = { getNextPageParam: (page: TimelinePage) => page.nextCursor };
