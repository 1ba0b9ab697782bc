import { claudeCode } from "./claude-code/program";
import { openClaw } from "./openclaw/program";
import type { Program } from "./program";

/** Of those that are installed, the first is the default. */
export const programs: readonly [Program, ...Program[]] = [openClaw, claudeCode];
