import { parseAsBoolean, parseAsString } from "nuqs/server";

/** What is open on the list of hooks. */
export const modeParams = {
  /** The settings for all hooks. */
  settings: parseAsBoolean.withDefault(false),
  /** Set in select mode, to the packed selection. */
  select: parseAsString,
};
