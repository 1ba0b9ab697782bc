import { createHmac, randomBytes } from "node:crypto";
import { diffArrays } from "diff";
import { MASK } from "@/lib/settings";
import { LINE_END } from "@/server/changes/lines";
import { refuse } from "@/server/errors";

const BOM = "\uFEFF";
const TAGGED_MASK = new RegExp(`${MASK}[0-9a-f]{6}`, "g");
/** Comparing lines is quadratic in their differences. Past this, all get the file's first line end. */
const MAX_CHANGED_LINES = 2000;

/** Keyed, so that a tag cannot be used to check a guess at its secret. */
const TAG_KEY = randomBytes(32);
const tagged = (secret: string) =>
  MASK + createHmac("sha256", TAG_KEY).update(secret).digest("hex").slice(0, 6);

const plain = (text: string) => text.replace(/^\uFEFF/, "").replace(LINE_END, "\n");

/** A secret of several lines gets a mask on each, so that line numbers stay true. */
function masked(stored: string, secrets: string[]) {
  const hidden = new Map<string, string>();
  const hide = (part: string) => {
    hidden.set(tagged(part), part);
    return tagged(part);
  };
  let parts = [{ text: plain(stored), isMask: false }];
  for (const secret of secrets.map(plain).filter((it) => parts.some(({ text }) => text.includes(it)))) {
    const mask = { text: secret.replace(/[^\n]+/g, hide), isMask: true };
    parts = parts.flatMap((part) =>
      part.isMask
        ? [part]
        : part.text
            .split(secret)
            .flatMap((text, index) => [...(index > 0 ? [mask] : []), { text, isMask: false }]),
    );
  }
  return { text: parts.map(({ text }) => text).join(""), hidden };
}

/**
 * A file as the editor holds it: no BOM, LF line ends, and each secret a mask with a tag of its own,
 * so that its line can be edited, moved or copied.
 */
export function shownText(stored: string, secrets: string[]): string {
  return masked(stored, secrets).text;
}

function withLineEndsOf(stored: string, text: string): string {
  const ends = stored.match(LINE_END) ?? [];
  const [usual = "\n"] = ends;
  const lines = text.split("\n");
  const parts = ends.some((end) => end !== usual)
    ? diffArrays(plain(stored).split("\n"), lines, { maxEditLength: MAX_CHANGED_LINES })
    : undefined;
  if (!parts) return lines.join(usual);

  let position = 0;
  const kept = parts.flatMap(({ added, removed, value }) => {
    const own = value.map(() => (added ? usual : (ends[position++] ?? usual)));
    return removed ? [] : own;
  });
  return lines.map((line, index) => (index === 0 ? line : `${kept[index - 1] ?? usual}${line}`)).join("");
}

interface DraftOrigin {
  /** The file on disk; empty if there is none yet. */
  stored: string;
  /** From `knownSecrets`. */
  secrets: string[];
  /** The file's name, for a refusal. */
  name: string;
}

/** What a text from the editor stands for: with its secrets, its BOM and its line ends back. */
export function realDraftText(draft: string, { stored, secrets, name }: DraftOrigin): string {
  const { hidden } = masked(stored, secrets);
  const text = plain(draft).replace(TAGGED_MASK, (mask) => hidden.get(mask) ?? mask);

  if (text.split(MASK).length > stored.split(MASK).length) {
    const line = text.split("\n").findIndex((it) => it.includes(MASK) && !stored.includes(it)) + 1;
    refuse(
      `${line > 0 ? `Line ${line} of ` : ""}\`${name}\` holds a mask that stands for no secret of this file. Type the whole value, or read it from \`process.env\`.`,
    );
  }
  return (stored.startsWith(BOM) ? BOM : "") + withLineEndsOf(stored, text);
}
