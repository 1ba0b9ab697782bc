import type { IntentOf, Intent } from "@/lib/intent";
import type { ChangeHistory } from "@/server/changes/history";
import type { Survey } from "../survey";
import type { Draft } from "./draft";

/** What an intent came to, beyond its edits. */
export interface Edited {
  title: string;
  /** The ids of the hooks that it is about. Only they may start or stop unasked. */
  hooks: string[];
  undoes?: number;
  beyondUndo?: string;
  /** What comparing the install before and after cannot show. */
  notes?: string[];
  warnings?: string[];
}

export type Editor<Kind extends Intent["kind"]> = (
  intent: IntentOf<Kind>,
  context: { draft: Draft; before: Survey; history: ChangeHistory },
) => Edited;
