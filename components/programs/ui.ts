import { claudeCodeUi } from "@/components/claude-code/ui";
import { remoteUi } from "@/components/openclaw/remote/ui";
import { openClawUi } from "@/components/openclaw/ui";
import type { UiId } from "@/lib/status";
import type { ProgramUi } from "./program-ui";

export const PROGRAM_UI: Record<UiId, ProgramUi> = {
  openclaw: openClawUi,
  "openclaw-remote": remoteUi,
  "claude-code": claudeCodeUi,
};
