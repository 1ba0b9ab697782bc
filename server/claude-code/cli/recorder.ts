import type { CommonOptions } from "@/server/cli/options";
import { recorderStatus } from "../recorder/status";
import { lookAt } from "./look";

export async function readRecorderStatus(options: CommonOptions) {
  const { host, survey } = await lookAt(options);
  return { host, recorder: recorderStatus(survey.install) };
}
