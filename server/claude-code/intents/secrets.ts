import { MASK } from "@/lib/settings";
import { isObject, memberOf, type JsonObject } from "@/server/changes/json5/values";
import { redactValue } from "@/server/changes/redact";
import { unmask } from "@/server/changes/unmask";
import type { Entry, Install } from "../model";
import { asJson } from "./hooks-in";

/** A hook's handler as its owner wrote it, without the wrapper that traces it. */
export function plainHandler({ handler, traced, command }: Entry): JsonObject {
  return asJson(traced ? { ...handler, command } : handler);
}

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const lastWord = (text: string) => /\S*\s*$/.exec(text.slice(-200))?.[0];

/** A text that was edited around its masks. Each must still follow the word that it followed. */
function aroundMasks(edited: string, stored: string, shown: string): string {
  const [pieces, shownPieces] = [edited.split(MASK), shown.split(MASK)];
  const isAligned =
    pieces.length === shownPieces.length &&
    pieces.slice(0, -1).every((piece, index) => lastWord(piece) === lastWord(shownPieces[index] ?? ""));
  const secrets = isAligned && new RegExp(`^${shownPieces.map(escaped).join("(.+?)")}$`, "s").exec(stored);
  return secrets ? pieces.map((piece, index) => piece + (secrets[index + 1] ?? "")).join("") : edited;
}

/** A handler that was edited with its secrets masked, with each of them put back. Refuses a mask that is left over. */
export function withSecrets(edited: JsonObject, stored: JsonObject, { mask }: Install): JsonObject {
  const shown = redactValue(stored, [], mask);
  const members = Object.entries(edited).map(([key, value]) => {
    const [old, look] = [memberOf(stored, key), memberOf(shown, key)];
    const isMaskedText = typeof value === "string" && typeof old === "string" && typeof look === "string";
    return [
      key,
      isMaskedText && value !== look && look !== MASK ? aroundMasks(value, old, look) : value,
    ] as const;
  });
  const whole = unmask(Object.fromEntries(members), stored, shown, "The hook");
  return isObject(whole) ? whole : edited;
}
