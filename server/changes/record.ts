import * as z from "zod";
import type { ChangeStatus } from "@/lib/change";

export const RECORD_FORMAT = 1;

const names = z.array(z.string());

const fileDiff = z.object({
  file: z.string(),
  action: z.enum(["created", "edited", "deleted"]),
  hunks: z.array(
    z.array(
      z.object({ kind: z.enum(["context", "added", "removed"]), number: z.number(), text: z.string() }),
    ),
  ),
  folded: z.object({ bytes: z.number() }).optional(),
});

/** One change as it is stored. Released records must stay readable: add fields with defaults, and change none. */
export const changeRecord = z.object({
  format: z.literal(RECORD_FORMAT),
  id: z.number(),
  time: z.string(),
  source: z.enum(["browser", "cli", "outside"]),
  title: z.string(),
  hooks: names,
  starts: names,
  stops: names,
  wasOn: z.record(z.string(), z.boolean()),
  undoes: z.number().nullable(),
  beyondUndo: z.string().optional(),
  triggers: z.array(z.enum(["config", "reload", "start"])),
  /** Masked when the change was made, since what counts as a secret changes with the config. */
  diffs: z.array(fileDiff),
  edits: z.array(
    z.object({
      path: z.string(),
      before: z.string().nullable(),
      after: z.string().nullable(),
      folder: z.boolean().optional(),
      permissions: z.boolean().optional(),
    }),
  ),
  /** A record is stored ahead of its edits, so that no kill can leave a change with no undo. */
  written: z.boolean(),
  /** Release 0.1.0 kept each change until its owner deleted it. Its records lack this, and so still stay. */
  mayExpire: z.boolean().optional(),
  status: z.object({
    state: z.enum(["saved", "deferred", "applied", "refused"]),
    reason: z.string().nullable(),
  }),
});

export type ChangeRecord = z.infer<typeof changeRecord>;

/** Its status once the gateway has spoken of the config, or if it has no part in the config. */
export function statusAfter({ triggers }: Pick<ChangeRecord, "triggers">, word: ChangeStatus): ChangeStatus {
  if (word.state !== "applied" || triggers.every((trigger) => trigger === "config")) return word;
  const when = triggers.includes("start") ? "starts" : "reloads its hooks, or starts";
  return { state: "deferred", reason: `The gateway has all of this when it next ${when}.` };
}

/** By change, the undo that has taken it back. An undo that was undone takes nothing back. */
export function undoneBy(oldestFirst: Pick<ChangeRecord, "id" | "undoes">[]): Map<number, number> {
  const undone = new Map<number, number>();
  for (const { id, undoes } of oldestFirst.toReversed()) {
    if (undoes !== null && !undone.has(id) && !undone.has(undoes)) undone.set(undoes, id);
  }
  return undone;
}

/**
 * The text that a file had before a run of changes that, with `change` taken back, have all been undone.
 * That makes undoing exact in whatever order it is done. Undefined if anything else has edited the file since.
 */
export function textBeforeRun(
  oldestFirst: ChangeRecord[],
  change: ChangeRecord,
  file: string,
  current: string | null,
) {
  const undone = undoneBy([...oldestFirst, { id: Infinity, undoes: change.id }]);
  let found: { text: string | null } | undefined;
  let [text, earliestNeeded] = [current, change.id];
  for (const { id, source, undoes, edits } of oldestFirst.toReversed()) {
    const edit = edits.find(({ path }) => path === file);
    if (!edit) continue;
    if (edit.after !== text || source === "outside" || (undoes === null && !undone.has(id))) break;
    text = edit.before;
    earliestNeeded = Math.min(earliestNeeded, undoes ?? id);
    if (id <= earliestNeeded) {
      found = { text };
      break;
    }
  }
  return found;
}
