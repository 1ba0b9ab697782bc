import type { CommonOptions } from "@/server/cli/options";
import { readInstall } from "../install";
import { survey, type Survey } from "../survey";
import { setUp, type Setup } from "./setup";

export interface Look extends Setup {
  survey: Survey;
}

/**
 * One look at the files. Every command starts here, `test(name, options: TestOptions)` in `./test.ts` too.
 */
export async function lookAt(options: Omit<CommonOptions, "agent">): Promise<Look> {
  const setup = await setUp(options);
  return { ...setup, survey: survey(readInstall(setup.host, setup.dataDir)) };
}
