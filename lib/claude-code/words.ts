import { OUTCOME_WORDS } from "../event-text";
import { eventFacts } from "./events";

/** Once a tool has run, a hook's "block" stops nothing. Claude is only told of it. */
export const isTooLateToBlock = (event: string) => eventFacts(event)?.canBlock === false;

export function outcomeWords(event = ""): typeof OUTCOME_WORDS {
  return { ...OUTCOME_WORDS, error: "failed", ...(isTooLateToBlock(event) && { blocked: "objected" }) };
}

/** An id is a name and a digest, then perhaps a digest of its matcher and a twin's number. */
export function nameFromId(id: string): string {
  return id.replace(/^(.+)-[\da-f]{6}(-[\da-f]{4})?(-\d{1,3})?$/, "$1");
}
