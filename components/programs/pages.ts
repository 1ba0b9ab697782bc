import { claudeCodePages } from "@/components/claude-code/pages";
import { openClawPages } from "@/components/openclaw/pages";
import type { ProgramId } from "@/lib/status";
import { currentProgram } from "./current-program";
import type { ProgramPages } from "./program-pages";

const PROGRAM_PAGES: Record<ProgramId, ProgramPages> = {
  openclaw: openClawPages,
  "claude-code": claudeCodePages,
};

export const programPages = async () => PROGRAM_PAGES[await currentProgram()];
