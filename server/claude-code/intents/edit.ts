import type { Intent, IntentOf } from "@/lib/intent";
import type { ChangeHistory } from "@/server/changes/history";
import type { EditSummary } from "@/server/changes/plan";
import type { Survey } from "../survey";
import type { Draft } from "./draft";

/** Which hooks it is about is read back from its edits. */
export type Edited = EditSummary;

export type Editor<Kind extends Intent["kind"]> = (
  intent: IntentOf<Kind>,
  context: { draft: Draft; before: Survey; history: ChangeHistory },
) => Edited;
