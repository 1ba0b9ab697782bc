import { isDeepStrictEqual } from "node:util";
import { MASK, type Json } from "@/lib/settings";
import { refuse } from "@/server/errors";
import { isObject } from "./json5/values";

/** Ours, and the one that OpenClaw's own API and pages show. */
const MARKERS = [MASK, "__OPENCLAW_REDACTED__"];

export function refuseMarkers(text: string, subject: string): void {
  if (MARKERS.some((marker) => text.includes(marker))) {
    refuse(
      `${subject} holds the mask of a secret, which would replace the secret itself. Type the whole value.`,
    );
  }
}

/** A value that was edited with its secrets masked, with each untouched one put back. */
export function unmask(
  edited: Json,
  stored: Json | undefined,
  shown: Json | undefined,
  subject: string,
): Json {
  if (stored !== undefined && isDeepStrictEqual(edited, shown)) return stored;
  if (typeof edited === "string") refuseMarkers(edited, subject);

  if (Array.isArray(edited)) {
    const [storedItems, shownItems] = [stored, shown].map((list) => (Array.isArray(list) ? list : [])) as [
      Json[],
      Json[],
    ];
    // Masks look alike, so one is known by its place only while all the other items keep theirs.
    const moved = edited.filter((item, index) => !isDeepStrictEqual(item, shownItems[index]));
    const isInPlace = edited.length === shownItems.length && moved.length <= 1;
    const byLook = new Map<string, number | null>();
    for (const [index, look] of shownItems.map((item) => JSON.stringify(item)).entries())
      byLook.set(look, byLook.has(look) ? null : index);
    return edited.map((item, position) => {
      const index = isInPlace ? position : byLook.get(JSON.stringify(item));
      return unmask(item, storedItems[index ?? -1], shownItems[index ?? -1], subject);
    });
  }
  if (!isObject(edited)) return edited;
  const at = (parent: Json | undefined, key: string) => (isObject(parent) ? parent[key] : undefined);
  return Object.fromEntries(
    Object.entries(edited).map(([key, item]) => [
      key,
      unmask(item, at(stored, key), at(shown, key), subject),
    ]),
  );
}

/** A text that was edited in a browser, with its masked lines put back, and its file's line ends and BOM. */
export function unmaskText(
  edited: string,
  stored: string,
  mask: (text: string) => string,
  subject: string,
): string {
  const linesOf = (text: string) => text.replace(/^\uFEFF/, "").split(/\r?\n/);
  const storedLines = linesOf(stored);
  const lines = unmask(linesOf(edited), storedLines, storedLines.map(mask), subject) as string[];
  return (stored.startsWith("\uFEFF") ? "\uFEFF" : "") + lines.join(stored.includes("\r\n") ? "\r\n" : "\n");
}
