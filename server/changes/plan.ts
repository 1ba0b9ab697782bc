import { createHash } from "node:crypto";
import type { ChangePreview } from "@/lib/change";
import { stat } from "@/server/files";
import { diffOf, type Redact } from "./diff";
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
  trigger: Trigger;
  undoes: number | null;
}

export function previewOf(
  edits: FileEdit[],
  redact: Redact,
  details: Omit<ChangePreview, "id" | "diffs">,
): ChangePreview {
  const diffs = edits.map((edit) => diffOf(edit, redact));
  // Neither context nor line numbers count, so an edit elsewhere in the file does not void a yes.
  const changed = diffs.map(({ file, hunks }) => [
    file,
    hunks.flat().flatMap(({ kind, text }) => (kind === "context" ? [] : [kind, text])),
  ]);
  const agreed = JSON.stringify([changed, details.starts, details.stops, details.restart]);
  return { id: createHash("sha256").update(agreed).digest("hex"), diffs, ...details };
}

/** When the files of a change were last written. */
export function writtenAt({ edits }: Pick<ChangePlan, "edits">): number {
  return Math.max(...edits.map(({ path }) => stat(path)?.ctimeMs ?? Date.now()));
}
