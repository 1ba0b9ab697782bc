import { createHmac, randomBytes } from "node:crypto";
import type { ChangePreview } from "@/lib/change";
import type { CheckedIntent } from "@/lib/intent";
import { refuse } from "@/server/errors";
import { stat } from "@/server/files";
import { diffOf, type Redact } from "./diff";
import { folderDiffs } from "./folder-diff";
import type { FileEdit } from "./write";

/** What has to happen before a saved change is in force. */
export type Trigger = "config" | "reload" | "start";

/** The exact edits behind a preview. They hold whole files, secrets included, and never leave the server. */
export interface ChangePlan {
  preview: ChangePreview;
  edits: FileEdit[];
  /** The ids of the hooks that it is about. */
  hooks: string[];
  /** By id, where each switch that it moves stood before. */
  wasOn: Record<string, boolean>;
  triggers: Trigger[];
  undoes: number | null;
  /** What another program does as part of it, which no undo takes back. It is recorded even with no edits. */
  beyondUndo?: string;
}

/** What an intent came to, beyond its edits. */
export interface EditSummary {
  title: string;
  undoes?: number;
  /** What comparing the install before and after cannot show. */
  notes?: string[];
  warnings?: string[];
}

/** The API takes every program's kinds of intent, and a planner only those that it has an editor for. */
export function assertOwnKind<Kind extends string>(
  intent: CheckedIntent,
  editors: Record<Kind, unknown>,
): asserts intent is Extract<CheckedIntent, { kind: Kind }> {
  if (!Object.hasOwn(editors, intent.kind))
    refuse(`A change of kind \`${intent.kind}\` does not apply here.`);
}

/** A preview's id covers secrets, so it is keyed, or it could be used to guess them. */
const ID_KEY = randomBytes(32);

export function previewOf(
  edits: FileEdit[],
  redact: Redact,
  details: Omit<ChangePreview, "id" | "diffs">,
): ChangePreview {
  const compared = edits.map((edit) =>
    edit.folder
      ? { shown: folderDiffs(edit, redact), changedLines: [edit.before, edit.after] }
      : diffOf(edit, redact),
  );
  const diffs = compared.flatMap(({ shown }) => shown);
  // Neither context nor line numbers count, so an edit elsewhere in the file does not void a yes.
  const changed = compared.map(({ changedLines }, index) => [edits[index]?.path, changedLines]);
  const agreed = JSON.stringify([changed, details.starts, details.stops, details.restart]);
  return { id: createHmac("sha256", ID_KEY).update(agreed).digest("hex"), diffs, ...details };
}

/** When the files of a change were last written. */
export function writtenAt({ edits }: Pick<ChangePlan, "edits">): number {
  return Math.max(...edits.map(({ path }) => stat(path)?.ctimeMs ?? Date.now()));
}
