import type { CommonOptions } from "@/server/cli/options";
import { plain } from "@/server/cli/terminal";
import { showPath } from "@/server/host";
import { readInstall } from "../install";
import { presenceOf } from "../presence";
import { survey, type Survey } from "../survey";
import { setUp, type Setup } from "./setup";

export interface Look extends Setup {
  survey: Survey;
}

/** One look at the files. */
export async function lookAt(options: Omit<CommonOptions, "agent">): Promise<Look> {
  const { host, dataDir } = await setUp(options);
  const { isInstalled, lookedIn } = presenceOf(host);
  if (!isInstalled) {
    const places = lookedIn.map((place) => showPath(host, place)).join(" or ");
    console.error(
      plain(`No Claude Code install was found in ${places}. Point at one with CLAUDE_CONFIG_DIR.`),
    );
  }
  return { host, dataDir, survey: survey(readInstall(host, dataDir)) };
}
