import { claudeCodePages } from "@/components/claude-code/pages";
import { openClawPages } from "@/components/openclaw/pages";
import { remotePages } from "@/components/openclaw/remote/pages";
import type { UiId } from "@/lib/status";
import { currentProgram } from "./current-program";
import type { ProgramPages } from "./program-pages";

const PROGRAM_PAGES: Record<UiId, ProgramPages> = {
  openclaw: openClawPages,
  "openclaw-remote": remotePages,
  "claude-code": claudeCodePages,
};

export const programPages = async () => PROGRAM_PAGES[await currentProgram()];
