import { diffChars } from "diff";
import * as z from "zod";
import { hashOf } from "@/server/hash";

/** Turns the text with this hash into another, without holding either: a config has secrets. */
export const touchUp = z.object({
  sha256: z.string(),
  /** From the end backwards. Null if there was no file. */
  splices: z.array(z.object({ at: z.number(), remove: z.number(), insert: z.string() })).nullable(),
});

type TouchUp = z.infer<typeof touchUp>;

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
