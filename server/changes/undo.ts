import { Failure } from "@/server/errors";
import { textBeforeRun, undoneBy, type ChangeRecord } from "./record";
import type { FileEdit } from "./write";

/** The change that an undo names, with the undo's title. Fails if it cannot be undone at all. */
export function changeToUndo(records: ChangeRecord[], id: number): { change: ChangeRecord; title: string } {
  const change = records.find((record) => record.id === id);
  if (!change) {
    const unlisted = "Left out are those that have expired, are damaged or are from a newer Hookscope.";
    throw new Failure("not-found", `There is no change ${id}. \`hookscope changes\` lists them. ${unlisted}`);
  }
  const undo = undoneBy(records).get(id);
  if (undo) throw new Failure("conflict", `Change ${id} has been undone already, by change ${undo}.`);
  if (change.beyondUndo && change.edits.length === 0) throw new Failure("refused", change.beyondUndo);

  const title =
    change.undoes === null
      ? `Undo: ${change.title}`
      : change.title.replace(/^(Un|Re)do/, (verb) => (verb === "Undo" ? "Redo" : "Undo"));
  return { change, title };
}

/** The very bytes that an undo returns a file to, or null if it holds later edits that must stay. */
export function earlierText(
  records: ChangeRecord[],
  change: ChangeRecord,
  { path, before, after }: FileEdit,
  current: string | null,
): { text: string | null } | null {
  return textBeforeRun(records, change, path, current) ?? (current === after ? { text: before } : null);
}
