import { createHash } from "node:crypto";
import { diffChars } from "diff";
import * as z from "zod";
import { readJson } from "@/server/files";

/** Turns the text with this hash into another, without holding either: a config has secrets. */
const touchUp = z.object({
  sha256: z.string(),
  /** From the end backwards. Null if there was no file. */
  splices: z.array(z.object({ at: z.number(), remove: z.number(), insert: z.string() })).nullable(),
});

/** What an install found in the config. It lies beside the plugin, so uninstalling needs no change history. */
const receipt = z.object({
  /** The dotted keys of the containers that were there already. */
  found: z.array(z.string()),
  wasAllowed: z.boolean(),
  /** By file: removing a key cannot know how the brackets around it were spaced. */
  touchUps: z.record(z.string(), touchUp),
});

export type Receipt = z.infer<typeof receipt>;
type TouchUp = z.infer<typeof touchUp>;

const hashOf = (text: string) => createHash("sha256").update(text).digest("hex");

/** Without one, every container that uninstalling leaves empty is removed. */
export function readReceipt(file: string): Receipt {
  return receipt.safeParse(readJson(file)).data ?? { found: [], wasAllowed: false, touchUps: {} };
}

export function touchUpFrom(text: string, original: string | null): TouchUp {
  if (original === null) return { sha256: hashOf(text), splices: null };
  let at = 0;
  const splices = diffChars(text, original).flatMap(({ added, removed, value }) => {
    const splice = { at, remove: removed ? value.length : 0, insert: added ? value : "" };
    if (!added) at += value.length;
    return added || removed ? [splice] : [];
  });
  return { sha256: hashOf(text), splices: splices.reverse() };
}

/** A text that has been edited since stays as it is. */
export function touchedUp(text: string, { sha256, splices }: TouchUp): string | null {
  if (hashOf(text) !== sha256) return text;
  return (
    splices?.reduce((it, { at, remove, insert }) => it.slice(0, at) + insert + it.slice(at + remove), text) ??
    null
  );
}
