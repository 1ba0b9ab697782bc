import { parseAsString } from "nuqs/server";

/** `event` is the open one. */
export const eventsParams = { event: parseAsString };
