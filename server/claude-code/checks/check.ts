import { isEditableScope } from "@/lib/claude-code/handlers";
import type { Intent } from "@/lib/intent";
import type { Fix, Problem } from "@/lib/problem";
import { code } from "@/server/wording";
import type { Entry, Install } from "../model";
import type { HookCode } from "../script";
import type { Span } from "../shell";

export interface Subject {
  entry: Entry;
  code: HookCode;
  install: Install;
  /** The hooks that Claude Code takes for the same as this one. */
  twins: Entry[];
}

/** A problem without a `place` is placed at the hook. */
export type HookCheck = (subject: Subject) => Problem[];
export type InstallCheck = (install: Install) => Problem[];

type HookIntent = Extract<Intent, { id: string }>;
type WithoutId<Each> = Each extends HookIntent ? Omit<Each, "id"> : never;
export type Patch = Omit<Extract<Intent, { kind: "patch-hook" }>, "kind" | "id">;

/** A longer matcher or `if` is taken as it is. */
export const MAX_FILTER_LENGTH = 2000;
const MAX_QUOTED_LENGTH = 120;
const MAX_PIECE_LENGTH = 1000;

/** A user's text, for a message. */
export function quote(text: string): string {
  const line = text.replaceAll("`", "'").replace(/\s+/g, (gap) => (/[\r\n]/.test(gap) ? " " : gap));
  // Cut between words only, because half a secret would no longer be masked.
  return code(line.length > MAX_QUOTED_LENGTH ? line.slice(0, MAX_QUOTED_LENGTH).replace(/\S*$/, "…") : line);
}

/** None where the file is not the user's to change, or the fix would carry a secret to the browser. */
export function hookFix(
  { entry, install }: Subject,
  label: string,
  change: WithoutId<HookIntent>,
): Fix | undefined {
  const sent = JSON.stringify([label, change]);
  const isOffered = isEditableScope(entry.scope) && install.mask(sent) === sent;
  return isOffered ? { label, intent: { ...change, id: entry.id } } : undefined;
}

export function patchFix(subject: Subject, label: string, patch: Patch): Fix | undefined {
  return hookFix(subject, label, { kind: "patch-hook", ...patch });
}

/** Replaces spans of the command, which must not overlap. Each is widened until it occurs only once. */
export function commandFix(
  subject: Subject,
  label: string,
  edits: (Span & { text: string })[],
): Fix | undefined {
  let { command } = subject.entry;
  const replace = [];
  for (const edit of edits.toSorted((a, b) => b.pos - a.pos)) {
    let { pos, end } = edit;
    const isAmbiguous = (piece: string) => !piece || command.indexOf(piece) !== command.lastIndexOf(piece);
    while (end - pos < Math.min(MAX_PIECE_LENGTH, command.length) && isAmbiguous(command.slice(pos, end)))
      [pos, end] = [Math.max(0, pos - 1), Math.min(command.length, end + 1)];
    const from = command.slice(pos, end);
    if (from.length >= MAX_PIECE_LENGTH || !subject.install.mask(command).includes(from)) return undefined;
    const to = command.slice(pos, edit.pos) + edit.text + command.slice(edit.end, end);
    replace.push({ from, to });
    command = command.slice(0, pos) + to + command.slice(end);
  }
  return patchFix(subject, label, { replace });
}

export const distinct = <Item>(items: Item[]) => [...new Set(items)];
