import type { ChangePage, ChangePreview, SaveResult } from "@/lib/change";
import type { EventExplanation, EventMap } from "@/lib/event-map";
import type { HookFiles, HookReport, SourceFile } from "@/lib/hook";
import type { CheckedIntent } from "@/lib/intent";
import type { EventCount } from "@/lib/runs";
import type { Status } from "@/lib/status";
import type { TimelineEvent } from "@/lib/timeline";

export interface HookAddress {
  id: string;
  agent?: string;
}

/** One watched install, as the API sees it. Nothing here says which program is behind it. */
export interface Target {
  status(): Status;
  report(agent?: string): Promise<HookReport>;
  files(hook: HookAddress): Promise<HookFiles>;
  /** One of the `helpers` that `files` lists. */
  helper(hook: HookAddress, file: string): Promise<SourceFile>;
  eventMap(counts: EventCount[]): Promise<EventMap>;
  explain(row: TimelineEvent): Promise<EventExplanation>;
  preview(intent: CheckedIntent): Promise<ChangePreview>;
  /** `accepted` is the id of a preview that the user has seen. A plain switch or undo needs none. */
  save(intent: CheckedIntent, accepted?: string): Promise<SaveResult>;
  changes(page: { cursor?: number | null; limit: number }): ChangePage;
}
