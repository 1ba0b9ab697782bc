import type { Intent, IntentOf } from "@/lib/intent";
import type { ChangeHistory } from "@/server/changes/history";
import type { Survey } from "../survey";
import type { Draft } from "./draft";

/** What an intent came to, beyond its edits. Which hooks it is about is read back from those. */
export interface Edited {
  title: string;
  undoes?: number;
  /** What comparing the install before and after cannot show. */
  notes?: string[];
  warnings?: string[];
}

export type Editor<Kind extends Intent["kind"]> = (
  intent: IntentOf<Kind>,
  context: { draft: Draft; before: Survey; history: ChangeHistory },
) => Edited;
