import type { CommonOptions } from "@/server/cli/options";
import { recorderStatus } from "../recorder/status";
import { lookAt } from "./look";
import { setUp } from "./setup";

export async function readRecorderStatus(options: CommonOptions) {
  const setup = await setUp(options);
  const { survey, evidence } = await lookAt(setup, undefined);
  const heard = setup.sample ? { recorder: evidence.recorder, refusal: null } : evidence.gateway;
  return { host: setup.host, recorder: recorderStatus(survey.install, heard) };
}
