import type { SwitchResult } from "@/lib/change";
import type { HookFiles, HookReport } from "@/lib/hook";
import type { Status } from "@/lib/status";

export interface HookAddress {
  id: string;
  agent?: string;
}

/** One watched install, as the API sees it. Nothing here says which program is behind it. */
export interface Target {
  status(): Status;
  report(agent?: string): Promise<HookReport>;
  files(hook: HookAddress): Promise<HookFiles>;
  /** `accepted` is the id of a preview that the user has agreed to. */
  switchHook(hook: HookAddress, on: boolean, accepted?: string): Promise<SwitchResult>;
}
