import { applyPatch, structuredPatch } from "diff";
import type { Json } from "./settings";

/** Past this many changed lines, comparing would hold up the typing. */
const MAX_CHANGED_LINES = 500;

/** Both sides' additions and removals. Null where one side's work would be lost, or these are not lists. */
export function mergeLists(base: Json | undefined, mine: Json | undefined, theirs: Json | undefined) {
  const [was, my, their] = [base ?? [], mine, theirs ?? []].map(itemsOf);
  if (!was || !my || !their) return null;
  // An item is known by its text, so an object that both sides edited would come out twice.
  if (was.some((item) => item.startsWith("{") && !my.includes(item) && !their.includes(item))) return null;

  const orderIn = (list: string[]) =>
    list.filter((item) => [was, my, their].every((it) => it.includes(item))).join();
  if (new Set([was, my, their].map(orderIn)).size === 3) return null;
  const [leading, other] = orderIn(my) === orderIn(was) ? [their, my] : [my, their];

  const merged = leading.filter((item) => other.includes(item) || !was.includes(item));
  for (const [index, item] of other.entries()) {
    if (was.includes(item) || merged.includes(item)) continue;
    const next = other.slice(index + 1).find((it) => merged.includes(it));
    merged.splice(next === undefined ? merged.length : merged.indexOf(next), 0, item);
  }
  return merged.map((item) => JSON.parse(item) as Json);
}

/** Null if items repeat, as masked secrets do: there is no telling which of them was removed. */
function itemsOf(list: Json | undefined): string[] | null {
  if (!Array.isArray(list)) return null;
  const items = list.map((item) => JSON.stringify(item));
  return new Set(items).size === items.length ? items : null;
}

/** Both sides' edits to a text. Null if they are on the same lines, or within two of each other. */
export function mergeLines(base: string, mine: string, theirs: string): string | null {
  const patch = structuredPatch("", "", base, mine, "", "", { context: 2, maxEditLength: MAX_CHANGED_LINES });
  const merged = patch ? applyPatch(theirs, patch) : false;
  return merged === false ? null : merged;
}
