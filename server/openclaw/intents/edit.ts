import type { IntentOf, Intent } from "@/lib/intent";
import type { ChangeHistory } from "@/server/changes/history";
import type { ChangePlan, EditSummary } from "@/server/changes/plan";
import type { Survey } from "../survey";
import type { Draft } from "./draft";

export interface Edited extends EditSummary, Pick<ChangePlan, "beyondUndo"> {
  /** The ids of the hooks that it is about. Only they may start or stop unasked. */
  hooks: string[];
}

export type Editor<Kind extends Intent["kind"]> = (
  intent: IntentOf<Kind>,
  context: { draft: Draft; before: Survey; history: ChangeHistory },
) => Edited;
