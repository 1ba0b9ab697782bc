import { claudeCodeUi } from "@/components/claude-code/ui";
import { openClawUi } from "@/components/openclaw/ui";
import type { Status } from "@/lib/status";
import type { ProgramUi } from "./program-ui";

export const PROGRAM_UI: Record<Status["program"], ProgramUi> = {
  openclaw: openClawUi,
  "claude-code": claudeCodeUi,
};
